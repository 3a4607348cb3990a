"""The campaign's page: the party, what waits, the requests and the timeline."""

from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.access import open_as_gm, open_campaign
from campaigns.live.presence import who_is_here
from campaigns.prep.forms import Fire, PutOnTable
from campaigns.requests.request_page import REQUEST_ACTIONS
from campaigns.shops.forms import SetPrice
from campaigns.table import forms
from campaigns.table.panels import Panels
from campaigns.timeline.forms import Compose
from characters.rolls.amendment_forms import FROM_A_FEED
from characters.rolls.feeds import feed, rolls_for
from characters.sheet.manage_forms import TakeBack
from characters.web.actions import Actions
from characters.web.fragments import as_uuid
from characters.web.regions import ROLLS, Region, render_live


def table(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    kinds = [forms.AdvanceDay, forms.UndoDays, Compose, SetPrice, TakeBack, *REQUEST_ACTIONS]
    kinds += [forms.PassMinutes, Fire, PutOnTable]
    actions = Actions(request, seat, kinds)
    if response := actions.handle():
        return response
    regions, template = Panels(request, seat).regions(), "campaigns/table/table.html"
    context = {"forms": actions, "here": partial(who_is_here, seat)}
    return render_live(request, seat, template, regions, context, status=actions.status)


def waiting(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_as_gm(request, pk)
    actions = Actions(request, seat, FROM_A_FEED)
    if response := actions.handle():
        return response
    rolls = rolls_for(seat.campaign, seat.viewer).filter(waiting=True)
    if before := request.GET.get("before"):
        cursor = seat.campaign.rolls.filter(uuid=as_uuid(before)).values("pk")
        rolls = rolls.filter(pk__lt=cursor[:1])
    held = Region("waiting", ROLLS, lambda: {"feed": feed(rolls, seat.viewer, 50)})
    return render_live(
        request, seat, "campaigns/table/waiting.html", [held], {}, status=actions.status
    )
