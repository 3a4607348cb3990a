"""Loads a campaign for a member. Everyone else gets 404."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest

from campaigns.models import Campaign, Membership
from characters.models import Character
from characters.prepared import prepared
from characters.web.access import Seat, user_of
from characters.web.actions import Action


@dataclass(frozen=True)
class CampaignSeat(Seat):
    campaign: Campaign
    membership: Membership


@prepared
def _place(campaign_id: UUID, user_id: int) -> QuerySet[Membership]:
    memberships = Membership.objects.filter(campaign_id=campaign_id, user_id=user_id)
    return memberships.select_related("campaign__rulebook").defer(
        "campaign__rulebook__last_shipped"
    )


def open_campaign(request: HttpRequest, pk: UUID, *, even_if_deleted: bool = False) -> CampaignSeat:
    membership = next(iter(_place(pk, user_of(request).pk)), None)
    if membership is None or (membership.campaign.deleted_at and not even_if_deleted):
        raise Http404
    return CampaignSeat(user_of(request), membership.campaign, membership)


@prepared
def _characters(campaign_id: UUID) -> QuerySet[Character]:
    found = Character.objects.present().filter(campaign_id=campaign_id)
    return found.annotate(player=F("owner__username"))


def characters_at(seat: CampaignSeat) -> list[Character]:
    """Those whose sheets this member may read, each with its `player`'s name."""
    found = [c for c in _characters(seat.campaign.pk) if seat.is_gm or not c.npc]
    for character in found:
        character.campaign = seat.campaign
    return found


class GmAction(Action[CampaignSeat]):
    gm_only = True
