"""The home page: my campaigns and characters, and whatever waits for me."""

from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import samples
from campaigns.access import open_campaign
from campaigns.models import Ask, Campaign, Membership
from campaigns.settings import services as campaigns
from characters.models import Character, Roll
from characters.models.labels import labels_in
from characters.web.access import user_of
from rules.engine.wording import listed


class CampaignCard(NamedTuple):
    membership: Membership
    party: list[Character]
    mine: Character | None


def home(request: HttpRequest) -> HttpResponse:
    me = user_of(request).pk
    memberships = list(
        Membership.objects.filter(user_id=me, campaign__deleted_at=None, campaign__solo=False)
        .select_related("campaign__rulebook")
        .order_by("campaign__archived", "campaign__sample", "campaign__created_at")
    )
    characters = list(
        Character.objects.present()
        .filter(owner_id=me, npc=False, campaign__deleted_at=None)
        # Characters in an archived campaign are reached through it, but no solo table is listed.
        .filter(Q(campaign__archived=False) | Q(campaign__solo=True))
        .select_related("campaign__rulebook")
        .order_by("campaign__archived", "campaign__sample", "created_at")
    )
    in_play = [character for character in characters if not character.campaign.archived]
    run = {p.campaign_id: p.campaign for p in memberships if p.is_gm and not p.campaign.archived}
    held = Roll.objects.filter(campaign_id__in=run, waiting=True).order_by()
    asks = Ask.objects.filter(character__in=in_play, state=Ask.State.OPEN)
    waiting: dict[str, list[object]] = {
        "asks": list(asks.select_related("request", "campaign", "character")),
        "levelled": [c for c in in_play if not (c.benched or c.unreadable) and c.sheet.level_ups],
        "for_the_gm": [
            (run[pk], count) for pk, count in held.values_list("campaign_id").annotate(Count("pk"))
        ],
    }
    context = {
        **waiting,
        "waiting": sum(map(len, waiting.values())),
        "cards": _with_parties(memberships),
        "characters": characters,
        "labels": labels_in(*{character.campaign_id for character in characters}),
        "has_samples": samples.unshared_samples(user_of(request)).exists(),
    }
    return render(request, "campaigns/home/home.html", context)


def _with_parties(memberships: list[Membership]) -> list[CampaignCard]:
    parties: dict[UUID, list[Character]] = {each.campaign_id: [] for each in memberships}
    for character in Character.objects.party().filter(campaign_id__in=parties).defer("data"):
        parties[character.campaign_id].append(character)
    cards = []
    for each in memberships:
        party = parties[each.campaign_id]
        mine = next((c for c in party if c.owner_id == each.user_id), None)
        cards.append(CampaignCard(each, party, mine))
    return cards


@require_POST
def remove_samples(request: HttpRequest) -> HttpResponse:
    kept = [campaign.name for campaign in samples.remove_samples(user_of(request))]
    gone = "The sample campaigns are gone."
    if kept:
        gone = f"Kept {listed(kept)}, which others have joined. Any other samples are gone."
    messages.success(request, f"{gone} “Deleted things” can bring them back.")
    return redirect("home")


def deleted(request: HttpRequest) -> HttpResponse:
    me = user_of(request).pk
    memberships = Membership.objects.filter(user_id=me)
    run = memberships.filter(is_gm=True).values("campaign_id")
    context = {
        "campaigns": Campaign.objects.filter(pk__in=run)
        .exclude(deleted_at=None)
        .order_by("-deleted_at"),
        "characters": Character.objects.filter(Q(owner_id=me, npc=False) | Q(campaign__in=run))
        .filter(campaign__deleted_at=None)
        .exclude(deleted_at=None)
        .select_related("campaign", "owner")
        .order_by("-deleted_at"),
    }
    return render(request, "campaigns/home/deleted.html", context)


@require_POST
def restore(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk, even_if_deleted=True)
    seat.require(gm=True)
    campaigns.restore(seat.user, seat.campaign)
    return redirect(seat.campaign)
