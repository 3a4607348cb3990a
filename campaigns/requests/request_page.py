"""The list of all requests, and one request, contest or groupwork on a page of its own."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import open_campaign
from campaigns.models import Request
from campaigns.requests import buttons
from campaigns.requests.visibility import SeenRequest, requests_for, see_request, see_requests
from characters.ledger.events import Kind
from characters.models import Event
from characters.rolls.amendment_forms import FROM_A_FEED
from characters.web.actions import Actions
from characters.web.fragments import as_uuid
from characters.web.regions import REQUESTS, ROLLS, Context, Region, render_live, untouched

REQUEST_ACTIONS = (buttons.RequestButton, buttons.AskButton, *FROM_A_FEED)
CHANGES = ROLLS | REQUESTS | {Kind.NUDGE}
PAGE = 20


def kept_requests(shown: list[SeenRequest], news: list[Event], most: int) -> set[UUID]:
    """A change to a character does not say which requests it bears on."""
    if any(event.kind not in CHANGES for event in news):
        return set()
    subjects = {event.subject for event in news}
    amended = {each.id for each in shown if any(roll.uuid in subjects for roll in each.rolls)}
    return untouched([each.id for each in shown], news, most) - amended


def request_list(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    actions = Actions(request, seat, [buttons.RequestButton, buttons.AskButton])
    if response := actions.handle():
        return response
    known = requests_for(seat.campaign, seat.viewer)
    if before := request.GET.get("before"):
        known = known.filter(created_at__lt=get_object_or_404(known, pk=as_uuid(before)).created_at)
    found = list(known.values_list("pk", flat=True)[: PAGE + 1])
    shown = see_requests(seat.campaign, seat.viewer, found[:PAGE])
    context = {"requests": shown, "older": found[PAGE - 1] if len(found) > PAGE else None}

    def update(news: list[Event]) -> Context:
        return {"kept_requests": kept_requests(shown, news, PAGE)}

    regions, template = [Region("requests", CHANGES, update=update)], "campaigns/requests/list.html"
    return render_live(request, seat, template, regions, context, status=actions.status)


def request_page(request: HttpRequest, pk: UUID, request_pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    actions = Actions(request, seat, REQUEST_ACTIONS)
    if response := actions.handle():
        return response
    if (call := see_request(seat.campaign, seat.viewer, request_pk)) is None:
        raise Http404
    context = {
        "seat": seat,
        "call": call,
        "rulings": seat.campaign.system.contest_rulings * (call.kind == Request.Kind.CONTEST),
    }
    regions = [Region("request", CHANGES)]
    return render_live(
        request,
        seat,
        "campaigns/requests/request_page.html",
        regions,
        context,
        status=actions.status,
    )
