"""The campaign's page: the party, what waits, the requests and the feed."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.access import open_campaign
from campaigns.requests.request_page import REQUEST_ACTIONS
from campaigns.table import forms
from campaigns.table.feed_filter import FeedFilter
from campaigns.table.panels import Panels
from campaigns.table.visits import last_visit
from characters.rolls.amendment_forms import FROM_A_FEED
from characters.rolls.feeds import feed, rolls_for
from characters.web.actions import Actions
from characters.web.regions import ROLLS, Region, render_live


def dashboard(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    actions = Actions(request, seat, [forms.AdvanceDay, forms.UndoDays, *REQUEST_ACTIONS])
    if response := actions.handle():
        return response
    since = last_visit(request, seat)
    regions, template = Panels(request, seat, since).regions(), "campaigns/table/table.html"
    return render_live(
        request, seat, template, regions, {}, status=actions.status, mark=since.isoformat()
    )


def waiting(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    seat.require(gm=True)
    actions = Actions(request, seat, FROM_A_FEED)
    if response := actions.handle():
        return response
    rolls = FeedFilter(request.GET).narrow(rolls_for(seat.campaign, seat.viewer), seat)
    held = Region(
        "waiting", ROLLS, lambda: {"feed": feed(rolls.filter(waiting=True), seat.viewer, 50)}
    )
    return render_live(
        request, seat, "campaigns/table/waiting.html", [held], {}, status=actions.status
    )
