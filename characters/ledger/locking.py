"""The way in for every write: the campaign's lock, and then the right to write."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import TypeVar
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from characters.models import Character
from characters.models.campaign import Campaign, User
from rules.engine.errors import Refused
from rules.queries import rows

C = TypeVar("C", bound=Campaign)

ONLY_A_GM = "Only a GM can do that."
NOT_THEIRS = "Only its player and the GMs can change or roll on a sheet."


class Role(Enum):
    MEMBER = auto()
    GM = auto()
    GM_OR_SITE_ADMIN = auto()


@contextmanager
def lock(campaign: C) -> Iterator[C]:
    """A transaction, and the campaign as it stands once no one else can write to it.

    It checks no right, so it is only for work that no member does.
    """
    with transaction.atomic():
        yield campaign.lock()


@contextmanager
def locked_campaign(
    actor: User, campaign: C, role: Role, *, even_if_put_away: bool = False
) -> Iterator[C]:
    """The lock, for someone who has the role now. Put away is archived or deleted."""
    with lock(campaign) as fresh:
        if not (role is Role.GM_OR_SITE_ADMIN and getattr(actor, "is_superuser", False)):
            if actor.pk not in fresh.roles or (fresh.deleted_at and not even_if_put_away):
                raise PermissionDenied("You are not in this campaign.")
            if role is not Role.MEMBER:
                require_gm(actor, fresh)
        if fresh.archived and not even_if_put_away:
            raise Refused("This campaign is archived. A GM can bring it back in its settings.")
        yield fresh


@contextmanager
def locked_character(
    actor: User, character: Character, role: Role = Role.MEMBER, *, even_if_deleted: bool = False
) -> Iterator[Character]:
    """The lock, and the character as it stands, for its player or a GM."""
    with locked_campaign(actor, character.campaign, role) as campaign:
        found = characters_in(campaign, [character.pk], even_if_deleted=even_if_deleted)
        if not found:
            raise Refused(f"{character.name} is no longer in this campaign.")
        require_player(actor, found[0])
        yield found[0]


def is_gm(actor: User, campaign: Campaign) -> bool:
    return campaign.roles.get(actor.pk, False)


def require_gm(actor: User, campaign: Campaign) -> None:
    if not is_gm(actor, campaign):
        raise PermissionDenied(ONLY_A_GM)


def require_player(actor: User, character: Character) -> None:
    """Its own player, or a GM."""
    plays = character.owner_id == actor.pk and not (character.npc or character.stash)
    if not (plays or is_gm(actor, character.campaign)):
        raise PermissionDenied(NOT_THEIRS)


def characters_in(
    campaign: Campaign, ids: Iterable[UUID | str], *, even_if_deleted: bool = False
) -> list[Character]:
    """Those of the characters and monsters who are still in a locked campaign, freshly read."""
    found = (each for each in holders_in(campaign, ids) if not each.stash)
    return [each for each in found if even_if_deleted or not each.deleted_at]


def holders_in(campaign: Campaign, ids: Iterable[UUID | str]) -> list[Character]:
    """Those of the sheets that a correction can reach: deleted ones and the stash too."""
    return _holders(campaign, [Character._meta.pk.to_python(each) for each in ids])


@rows()
def _holders(campaign: Campaign, ids: list[UUID]) -> QuerySet[Character]:
    return Character.holders.filter(campaign=campaign.pk, pk__in=ids)
