"""One request, contest or groupwork on a page of its own."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access import open_campaign
from campaigns.models import Request
from campaigns.requests import buttons
from campaigns.requests.visibility import requests_for, see_request, with_asks
from characters.rolls.amendment_forms import FROM_A_FEED
from characters.web.actions import Actions
from characters.web.regions import REQUESTS, ROLLS, Region, render_live

REQUEST_ACTIONS = (buttons.RequestButton, buttons.AskButton, *FROM_A_FEED)


def request_page(request: HttpRequest, pk: UUID, request_pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    actions = Actions(request, seat, REQUEST_ACTIONS)
    if response := actions.handle():
        return response
    found = get_object_or_404(with_asks(requests_for(seat.campaign, seat.viewer)), pk=request_pk)
    call = see_request(seat.campaign, found, seat.viewer)
    context = {
        "seat": seat,
        "call": call,
        "rulings": seat.campaign.system.contest_rulings * (call.kind == Request.Kind.CONTEST),
    }
    regions = [Region("request", ROLLS | REQUESTS)]
    return render_live(
        request,
        seat,
        "campaigns/requests/request_page.html",
        regions,
        context,
        status=actions.status,
    )
