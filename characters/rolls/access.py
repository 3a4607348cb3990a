"""Loads a roll for a member who may know of it."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import BigIntegerField, QuerySet
from django.http import HttpRequest

from characters.models import Roll
from characters.rolls.visibility import knows_of
from characters.web.access import LOG_END, Seat, user_of
from rules.queries import first, rows


@dataclass(frozen=True)
class RollSeat(Seat):
    roll: Roll


@rows(
    *("campaign__rulebook", "roller", "asker", "character"),
    without=["campaign__rulebook__last_shipped"],
    log_end=BigIntegerField,
)
def _with_id(uuid: UUID) -> QuerySet[Roll]:
    return Roll.objects.filter(uuid=uuid).annotate(log_end=LOG_END).order_by()


def find_roll(uuid: UUID) -> Roll | None:
    return first(_with_id(uuid))


def seat_at_roll(request: HttpRequest, roll: Roll) -> RollSeat | None:
    """None unless the user is a member who knows of the roll."""
    user, campaign = user_of(request), roll.campaign
    if campaign.deleted_at or user.pk not in campaign.roles:
        return None
    seat = RollSeat(user, campaign, campaign.roles[user.pk], vars(roll)["log_end"], roll)
    return seat if knows_of(roll, seat.viewer) else None
