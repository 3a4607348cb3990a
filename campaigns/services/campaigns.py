"""Makes a campaign, changes its settings, moves its day on, and puts it away."""

import secrets
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaigns.models import Campaign, Membership
from campaigns.services.confirming import ask_first
from characters.models import Character
from characters.services.building import create_character
from characters.services.locking import locked_table
from characters.table import User
from rules.engine.errors import Refused
from rules.engine.wording import count
from rules.models import Rulebook

LAST_DAY = 1_000_000
MOST_UNDOS = 20


def new_invite_code() -> str:
    return secrets.token_urlsafe(16)


@transaction.atomic
def create_campaign(gm: User, name: str, rulebook: Rulebook, **settings: Any) -> Campaign:
    code = None if settings.get("solo") else new_invite_code()
    campaign = Campaign.objects.create(name=name, rulebook=rulebook, invite_code=code, **settings)
    Membership.objects.create(campaign=campaign, user_id=gm.pk, is_gm=True)
    return campaign


@transaction.atomic
def create_solo(owner: User, name: str, rulebook: Rulebook, **settings: Any) -> Character:
    campaign = create_campaign(owner, name, rulebook, solo=True, **settings)
    return create_character(owner, campaign, name)


def configure(campaign: Campaign, **settings: Any) -> None:
    with locked_table(campaign, even_if_archived=True) as fresh:
        Campaign.objects.filter(pk=fresh.pk).update(**settings)
        fresh.notify()


def renew_invite(campaign: Campaign) -> None:
    """Refused while the campaign is archived, when no link works."""
    with locked_table(campaign):
        configure(campaign, invite_code=new_invite_code())


def revoke_invite(campaign: Campaign) -> None:
    configure(campaign, invite_code=None)


def delete(campaign: Campaign) -> None:
    configure(campaign, deleted_at=timezone.now())


def restore(campaign: Campaign) -> None:
    configure(campaign, deleted_at=None)


def advance_day(campaign: Campaign, days: int, today: int) -> list[str]:
    """Moves on from `today`, which the form saw. Returns the party's projects that finish."""
    with locked_table(campaign) as fresh:
        _require_day(fresh, today)
        if today + days > LAST_DAY:
            raise Refused(f"The calendar ends on day {LAST_DAY:,}.", "days")
        _set_day(fresh, today + days, [*fresh.earlier_days, today][-MOST_UNDOS:])
        return _projects_ending(fresh, today, fresh.day)


def undo_days(campaign: Campaign, today: int, accepted: str = "") -> tuple[int, list[str]]:
    """Takes back the last passing of days. Returns the day, and the projects under way again."""
    with locked_table(campaign) as fresh:
        _require_day(fresh, today)
        if not fresh.earlier_days:
            raise Refused("There is no passing of days to undo.")
        *earlier, day = fresh.earlier_days
        if played := fresh.rolls.filter(day__gt=day, voided=False).count():
            ask_first(
                accepted,
                f"{count(played, 'roll', 'rolls')} made after day {day} will stand. "
                "Tries used and projects begun then keep their later days.",
            )
        _set_day(fresh, day, earlier)
        return day, _projects_ending(fresh, day, today)


def _require_day(campaign: Campaign, today: int) -> None:
    if campaign.day != today:
        raise Refused(f"It is day {campaign.day} already, so the day was not moved again.")


def _set_day(campaign: Campaign, day: int, earlier: list[int]) -> None:
    campaign.day, campaign.earlier_days = day, earlier
    campaign.save(update_fields=["day", "earlier_days"])
    campaign.notify()


def _projects_ending(campaign: Campaign, after: int, until: int) -> list[str]:
    return [
        f"{campaign.label(character)}’s {item.name}"
        for character in campaign.characters.present()
        for item in character.sheet.items.values()
        if after < item.ready_day <= until and not item.failed
    ]
