"""What waits on the home page, besides the calls that every page shows."""

from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, QuerySet

from campaigns.models import Campaign, Membership
from campaigns.timeline.owed import owing
from characters.models import Character, Roll


class ToSettle(NamedTuple):
    campaign: Campaign
    held: int
    owed: int


def levelled(characters: list[Character]) -> list[Character]:
    playing = (each for each in characters if not (each.campaign.archived or each.benched))
    return [each for each in playing if not each.unreadable and each.sheet.level_ups]


def to_settle(memberships: list[Membership]) -> list[ToSettle]:
    run = {m.campaign_id: m.campaign for m in memberships if m.is_gm and not m.campaign.archived}
    held = _by_campaign(Roll.objects.filter(campaign_id__in=run, waiting=True))
    owed = _by_campaign(owing(run))
    found = (ToSettle(each, held.get(pk, 0), owed.get(pk, 0)) for pk, each in run.items())
    return [each for each in found if each.held or each.owed]


def _by_campaign(rolls: QuerySet[Roll]) -> dict[UUID, int]:
    return dict(rolls.order_by().values_list("campaign_id").annotate(Count("pk")))
