"""The home page: my campaigns and characters, and whatever waits for me."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from campaigns import samples
from campaigns.access import open_campaign
from campaigns.calls.waiting import calls_for
from campaigns.home import freshness, tasks
from campaigns.home.cards import cards_of
from campaigns.models import Campaign, Membership
from campaigns.settings import services as campaigns
from campaigns.timeline.reading import mark_read
from characters.models import Character, Event
from characters.models.labels import labels_in
from characters.web.access import user_of
from characters.web.fragments import as_uuid
from characters.web.live import is_poll
from rules.engine.wording import listed


def home(request: HttpRequest) -> HttpResponse:
    me = user_of(request).pk
    # Read first, so that the page is never older than its token says.
    state = freshness.state_of(me)
    if is_poll(request) and freshness.shows(request, state):
        return HttpResponse(status=204)
    memberships = list(
        Membership.objects.filter(user_id=me, campaign__deleted_at=None, campaign__solo=False)
        .select_related("campaign__rulebook")
        .defer("campaign__rulebook__last_shipped")
        .order_by("campaign__archived", "campaign__sample", "campaign__created_at")
    )
    characters = list(
        Character.objects.present()
        .filter(owner_id=me, npc=False, campaign__deleted_at=None)
        # Characters in an archived campaign are reached through it, but no solo table is listed.
        .filter(Q(campaign__archived=False) | Q(campaign__solo=True))
        .select_related("campaign__rulebook")
        .defer("campaign__rulebook__last_shipped")
        .order_by("campaign__archived", "campaign__sample", "created_at")
    )
    waiting: dict[str, list[Any]] = {
        "my_calls": calls_for(request),
        "levelled": tasks.levelled(characters),
        "to_settle": tasks.to_settle(memberships),
    }
    context = {
        **waiting,
        "waiting": sum(map(len, waiting.values())),
        "labels": labels_in(*{character.campaign_id for character in characters}),
    }
    if HtmxDetails(request).target == "for-me":
        return render(request, "campaigns/home/waiting.html", context)
    cards = cards_of(memberships, state)
    behind = sorted((c for c in cards if c.news.items), key=lambda card: card.news.items[-1].at)
    context |= {
        "live_token": freshness.token(state),
        "cards": cards,
        "playing": sum(card.playing for card in cards),
        "behind": behind[::-1],
        "characters": characters,
        "has_samples": samples.unshared_samples(user_of(request)).exists(),
    }
    return render(request, "campaigns/home/home.html", context)


@require_POST
def read_all(request: HttpRequest) -> HttpResponse:
    """Each campaign up to the newest item that the page showed of it."""
    user, shown = user_of(request), [as_uuid(text) for text in request.POST.getlist("event")]
    events = Event.objects.filter(uuid__in=shown, campaign__memberships__user=user.pk)
    for event in events.select_related("campaign"):
        mark_read(user, event.campaign, event.uuid)
    return redirect("home")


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
