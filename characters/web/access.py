"""Loads a character for a user. Outsiders get 404, and members who may only read 403."""

from dataclasses import dataclass
from typing import Any, TypeVar, cast
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import BigIntegerField, BooleanField, F, OuterRef, QuerySet
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest
from django.utils.functional import cached_property

from characters.ledger.locking import NOT_THEIRS, ONLY_A_GM
from characters.models import Character, Event, Viewer
from characters.models.campaign import Campaign, User
from rules.queries import first, rows

S = TypeVar("S", bound="Seat")

LOG_END = Coalesce(
    Event.objects.filter(campaign=OuterRef("campaign")).values("pk")[:1],
    0,
    output_field=BigIntegerField(),
)
"""For a row that belongs to a campaign."""


@dataclass(frozen=True)
class Seat:
    """A member on a campaign's page. It decides what to offer, and services decide what is done."""

    user: User
    campaign: Campaign
    is_gm: bool
    log_end: int
    """The campaign's newest event when it was read. Whatever is read later is no older."""

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer(self.user.pk, self.is_gm)

    @property
    def can_edit(self) -> bool:
        return True

    @cached_property
    def can_play(self) -> bool:
        """Whether to offer the controls, which an archived campaign would refuse."""
        return self.can_edit and not self.campaign.archived

    @cached_property
    def runs(self) -> bool:
        """Whether to offer the GM's controls."""
        return self.is_gm and self.can_play

    def require(self, *, gm: bool = False) -> None:
        if gm and not self.is_gm:
            raise PermissionDenied(ONLY_A_GM)
        if not self.can_edit:
            raise PermissionDenied(NOT_THEIRS)

    def widened(self, kind: type[S], **more: Any) -> S:
        """The same seat, with what one page is about."""
        return kind(self.user, self.campaign, self.is_gm, self.log_end, **more)


@dataclass(frozen=True)
class SheetSeat(Seat):
    character: Character

    @property
    def is_anothers(self) -> bool:
        return bool(self.character.owner_id != self.user.pk)

    @property
    def can_edit(self) -> bool:
        return self.is_gm or not self.is_anothers


def user_of(request: HttpRequest) -> User:
    """The user of a page that needs a sign-in."""
    return cast(User, request.user)


@rows(
    "campaign__rulebook",
    player="owner__username",
    without=["campaign__rulebook__last_shipped"],
    for_gm=BooleanField,
    log_end=BigIntegerField,
)
def _for_a_member(pk: UUID, user: int) -> QuerySet[Character]:
    found = Character.holders.filter(pk=pk, stash=False, campaign__deleted_at=None).order_by()
    return (
        found.alias(member=F("campaign__memberships__user"))
        .annotate(for_gm=F("campaign__memberships__is_gm"), log_end=LOG_END)
        .filter(member=user)
    )


def open_sheet(
    request: HttpRequest, pk: UUID, *, even_if_deleted: bool = False, or_monster: bool = False
) -> SheetSeat:
    user = user_of(request)
    character: Any = first(_for_a_member(pk, user.pk))
    if character is None or (character.deleted_at and not even_if_deleted):
        raise Http404
    if (character.npc and not character.for_gm) or (character.monster and not or_monster):
        raise Http404
    return SheetSeat(user, character.campaign, character.for_gm, character.log_end, character)
