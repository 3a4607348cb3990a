"""Makes a campaign, changes its settings, moves its day on, and puts it away."""

import secrets
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaigns.models import Campaign, Membership
from characters.models import Character
from characters.services.building import create_character
from characters.services.locking import locked_table
from characters.table import User
from rules.engine.errors import Refused
from rules.models import Rulebook

LAST_DAY = 1_000_000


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
        if fresh.day != today:
            raise Refused(f"It is day {fresh.day} already, so the day was not moved again.")
        if today + days > LAST_DAY:
            raise Refused(f"The calendar ends on day {LAST_DAY:,}.", "days")
        fresh.day += days
        fresh.save(update_fields=["day"])
        fresh.notify()
        return [
            f"{character.name}’s {item.name}"
            for character in fresh.characters.present()
            for item in character.sheet.items.values()
            if today < item.ready_day <= fresh.day and not item.failed
        ]
