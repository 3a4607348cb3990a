"""Makes a campaign, changes its settings, and puts it away."""

import secrets
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaigns.models import Campaign, Membership
from characters.builder.services import create_character
from characters.ledger.events import EVERYONE, Kind, record
from characters.ledger.locking import Role, locked_campaign
from characters.models import Character
from characters.models.campaign import User
from characters.pictures.storage import replacing, require_shown
from rules.engine.errors import Refused
from rules.models import Rulebook

HOUSEKEEPING = {"name", "archived", "deleted_at"}
"""The settings that a site admin may change too."""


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


def configure(actor: User, campaign: Campaign, **settings: Any) -> None:
    role = Role.GM_OR_SITE_ADMIN if settings.keys() <= HOUSEKEEPING else Role.GM
    with locked_campaign(actor, campaign, role, even_if_put_away=True) as fresh:
        Campaign.objects.filter(pk=fresh.pk).update(**settings)
        record(actor, fresh, Kind.SETTINGS, EVERYONE)


def set_cover(gm: User, campaign: Campaign, webp: bytes) -> None:
    with locked_campaign(gm, campaign, Role.GM) as fresh, replacing(fresh.cover_id, webp) as new:
        configure(gm, fresh, cover_id=new)


def remove_cover(gm: User, campaign: Campaign, shown: UUID) -> None:
    with locked_campaign(gm, campaign, Role.GM) as fresh, replacing(fresh.cover_id, None):
        require_shown(fresh.cover_id, shown)
        configure(gm, fresh, cover_id=None)


def renew_invite(gm: User, campaign: Campaign) -> None:
    """Refused while the campaign is archived, when no link works."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        if fresh.solo:
            raise Refused("A solo character’s campaign is private.")
        configure(gm, fresh, invite_code=new_invite_code())


def revoke_invite(gm: User, campaign: Campaign) -> None:
    configure(gm, campaign, invite_code=None)


def delete(actor: User, campaign: Campaign) -> None:
    configure(actor, campaign, deleted_at=timezone.now())


def restore(actor: User, campaign: Campaign) -> None:
    configure(actor, campaign, deleted_at=None)
