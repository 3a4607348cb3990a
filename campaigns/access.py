"""Loads a campaign for a member. Everyone else gets 404."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import BigIntegerField, QuerySet
from django.http import Http404, HttpRequest
from django.utils.functional import cached_property

from campaigns.models import Campaign, Membership
from characters.models import Character
from characters.web.access import LOG_END, Seat, user_of
from characters.web.actions import Action
from rules.queries import first, rows


@dataclass(frozen=True)
class CampaignSeat(Seat):
    campaign: Campaign

    @cached_property
    def readable(self) -> list[Character]:
        """`characters_at`, loaded once for all the parts of a page."""
        return characters_at(self)


@rows("campaign__rulebook", without=["campaign__rulebook__last_shipped"], log_end=BigIntegerField)
def _memberships(campaign: UUID, user: int) -> QuerySet[Membership]:
    return Membership.objects.filter(campaign=campaign, user=user).annotate(log_end=LOG_END)


def open_campaign(request: HttpRequest, pk: UUID, *, even_if_deleted: bool = False) -> CampaignSeat:
    user = user_of(request)
    membership: Any = first(_memberships(pk, user.pk))
    if membership is None or (membership.campaign.deleted_at and not even_if_deleted):
        raise Http404
    return CampaignSeat(user, membership.campaign, membership.is_gm, membership.log_end)


def open_as_gm(request: HttpRequest, pk: UUID) -> CampaignSeat:
    """A player gets 403."""
    seat = open_campaign(request, pk)
    seat.require(gm=True)
    return seat


@rows(player="owner__username")
def _readable(campaign: Campaign, npcs: bool, among: list[UUID] | None) -> QuerySet[Character]:
    found = Character.objects.present().filter(campaign=campaign.pk)
    found = found if among is None else found.filter(pk__in=among)
    return found if npcs else found.filter(npc=False)


def characters_at(seat: CampaignSeat, among: list[UUID] | None = None) -> list[Character]:
    """Those whose sheets this member may read, each with its `player`'s name."""
    return _readable(seat.campaign, seat.is_gm, among)


class GmAction(Action[CampaignSeat]):
    gm_only = True
