"""Makes a campaign, changes its settings, and puts it away."""

import secrets
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaigns.models import Campaign, Membership
from characters.builder.services import create_character
from characters.ledger.locking import locked_campaign
from characters.models import Character
from characters.models.campaign import User
from rules.models import Rulebook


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
    with locked_campaign(campaign, even_if_archived=True) as fresh:
        Campaign.objects.filter(pk=fresh.pk).update(**settings)
        fresh.notify()


def renew_invite(campaign: Campaign) -> None:
    """Refused while the campaign is archived, when no link works."""
    with locked_campaign(campaign):
        configure(campaign, invite_code=new_invite_code())


def revoke_invite(campaign: Campaign) -> None:
    configure(campaign, invite_code=None)


def delete(campaign: Campaign) -> None:
    configure(campaign, deleted_at=timezone.now())


def restore(campaign: Campaign) -> None:
    configure(campaign, deleted_at=None)
