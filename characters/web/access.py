"""Loads a character or a roll for a user. Outsiders get 404, and members who may only read 403."""

from dataclasses import dataclass
from typing import cast
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from characters.ledger.seats import Viewer
from characters.models import Character
from characters.models.campaign import Campaign, Membership, User
from characters.prepared import prepared


@dataclass(frozen=True)
class Seat:
    """A member at a table."""

    user: User
    campaign: Campaign
    membership: Membership

    @property
    def is_gm(self) -> bool:
        return self.membership.is_gm

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.user.pk, self.is_gm)

    @property
    def can_edit(self) -> bool:
        return True

    @property
    def can_play(self) -> bool:
        """Whether to offer the controls, which an archived campaign would refuse."""
        return self.can_edit and not self.campaign.archived

    def require(self, *, gm: bool = False) -> None:
        if gm and not self.is_gm:
            raise PermissionDenied("Only a GM can do that.")
        if not self.can_edit:
            raise PermissionDenied("Only its player and the GMs can change or roll on a sheet.")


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


@prepared
def _character(pk: UUID) -> QuerySet[Character]:
    found = Character.objects.filter(pk=pk).select_related("campaign__rulebook")
    return found.defer("campaign__rulebook__last_shipped").order_by()


def open_sheet(request: HttpRequest, pk: UUID, *, even_if_deleted: bool = False) -> SheetSeat:
    character = next(iter(_character(pk)), None)
    if character is None or (character.deleted_at and not even_if_deleted):
        raise Http404
    membership = character.campaign.membership_of(user_of(request))
    if membership is None or (character.npc and not membership.is_gm):
        raise Http404
    return SheetSeat(user_of(request), character.campaign, membership, character)
