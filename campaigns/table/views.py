"""The campaign's page: the party, what waits, the requests and the feed."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import CampaignSeat, characters_at, open_campaign
from campaigns.requests.request_page import REQUEST_ACTIONS
from campaigns.requests.visibility import current_requests
from campaigns.table import forms
from campaigns.table.feed_filter import FeedFilter
from campaigns.table.visits import Visit, note_visit, visit_of
from characters.rolls.amendment_forms import FROM_A_FEED
from characters.rolls.feeds import feed, live_feed, newer_than, rolls_for
from characters.rolls.scenes import has_daily_limit, tried_today
from characters.web.actions import Actions
from rules.engine.listing import tries_used

FEED_PAGE = 20

_latest = live_feed(FEED_PAGE, lambda rolls: rolls)
_newer = live_feed(FEED_PAGE, newer_than)
_waiting = live_feed(5, lambda rolls: rolls.filter(waiting=True))
_revealed = live_feed(
    5, lambda rolls, since: rolls.filter(revealed_at__gt=since).order_by("-revealed_at")
)


def dashboard(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    actions = Actions(request, seat, [forms.AdvanceDay, forms.UndoDays, *REQUEST_ACTIONS])
    if response := actions.handle():
        return response
    visit = visit_of(request, seat.membership)
    if visit.newest and (response := _new_rolls(request, seat, visit)):
        return response
    campaign, viewer, characters = seat.campaign, seat.viewer, characters_at(seat)
    tried = tried_today(campaign) if has_daily_limit(campaign.book.skills.values()) else {}
    filtered = any(request.GET.get(name) for name in FeedFilter.base_fields)
    filters = FeedFilter(request.GET) if filtered else None
    if filters:
        shown = feed(filters.narrow(rolls_for(campaign, viewer), seat), viewer, FEED_PAGE)
    else:
        shown = _latest(campaign, viewer)
    since = visit.since
    revealed, listed = _revealed(campaign, viewer, since).rolls, {r.uuid for r in shown.rolls}
    if not filtered and (
        revealed or any(roll.at > seat.membership.seen_at for roll in shown.rolls)
    ):
        note_visit(request, seat.membership)
    context = {
        "seat": seat,
        "party": [
            (c, tries_used(campaign.book, str(c.pk), tried))
            for c in characters
            if not (c.npc or c.benched)
        ],
        "aside": [character for character in characters if character.npc or character.benched],
        "has_own": any(c.owner_id == seat.user.pk and not c.npc for c in characters),
        "requests": current_requests(campaign, viewer),
        "feed": shown,
        "filters": filters,
        "filtered": filtered,
        "revealed": [roll for roll in revealed if roll.uuid not in listed],
        "since": since,
        "stamp": visit.stamp([] if filtered else shown.rolls),
    }
    if seat.is_gm:
        drafts = (c for c in characters if c.draft and not c.npc and not c.benched)
        context["blocked"] = [(c, problems) for c in drafts if (problems := c.problems)]
        context["waiting"] = _waiting(campaign, viewer)
    return render(request, "campaigns/table/table.html", context, status=actions.status)


def _new_rolls(request: HttpRequest, seat: CampaignSeat, visit: Visit) -> HttpResponse | None:
    """Only the top of the feed, unless the page has missed more than a feed's worth."""
    newer = _newer(seat.campaign, seat.viewer, visit.newest)
    if newer.older or not newer.rolls:
        return None
    note_visit(request, seat.membership)
    context = {"seat": seat, "rolls": newer.rolls, "since": visit.since}
    context["stamp"] = visit.stamp(newer.rolls)
    return render(request, "campaigns/table/new_rolls.html", context)


def waiting(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    seat.require(gm=True)
    actions = Actions(request, seat, FROM_A_FEED)
    if response := actions.handle():
        return response
    rolls = FeedFilter(request.GET).narrow(rolls_for(seat.campaign, seat.viewer), seat)
    context = {"seat": seat, "feed": feed(rolls.filter(waiting=True), seat.viewer, 50)}
    return render(request, "campaigns/table/waiting.html", context, status=actions.status)
