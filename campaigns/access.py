"""Loads a campaign for a member. Everyone else gets 404."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import F
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign, Membership
from characters.models import Character
from characters.web.access import LOG_END, Seat, user_of
from characters.web.actions import Action

_MEMBERSHIPS = (
    Membership.objects.select_related("campaign__rulebook")
    .defer("campaign__rulebook__last_shipped")
    .annotate(log_end=LOG_END)
)


@dataclass(frozen=True)
class CampaignSeat(Seat):
    campaign: Campaign

    @cached_property
    def readable(self) -> list[Character]:
        """`characters_at`, loaded once for all the parts of a page."""
        return characters_at(self)


def open_campaign(request: HttpRequest, pk: UUID, *, even_if_deleted: bool = False) -> CampaignSeat:
    user = user_of(request)
    membership: Any = get_object_or_404(_MEMBERSHIPS, campaign_id=pk, user_id=user.pk)
    if membership.campaign.deleted_at and not even_if_deleted:
        raise Http404
    return CampaignSeat(user, membership.campaign, membership.is_gm, membership.log_end)


def characters_at(seat: CampaignSeat, **only: Any) -> list[Character]:
    """Those whose sheets this member may read, each with its `player`'s name."""
    found = seat.campaign.characters.present().filter(**only).annotate(player=F("owner__username"))
    return list(found if seat.is_gm else found.filter(npc=False))


class GmAction(Action[CampaignSeat]):
    gm_only = True
