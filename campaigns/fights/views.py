"""The fight's page: the order, whoever acts, and the timeline."""

from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.fights import forms
from campaigns.fights.acting import pane
from campaigns.fights.acting.forms import ACTING_ACTIONS
from campaigns.fights.offer_forms import OFFER_ACTIONS
from campaigns.fights.seat import open_fight
from campaigns.live.presence import who_is_here
from campaigns.requests.request_page import REQUEST_ACTIONS
from campaigns.timeline.forms import Compose
from campaigns.timeline.pages import TEMPLATE as TIMELINE
from campaigns.timeline.pages import Timeline
from characters.ledger.events import Kind
from characters.sheet.manage_forms import TakeBack
from characters.web.actions import Action, Actions
from characters.web.regions import FIGHTS, ROLLS, Context, Region, render_live

TEMPLATE = "campaigns/fights/fight.html"
CHANGES = FIGHTS | ROLLS | {Kind.SHEET}
"""These can change the order, or what someone in it can do."""
ACTIONS: tuple[type[Action], ...] = (
    *(*forms.PAGE_ACTIONS, *ACTING_ACTIONS, *OFFER_ACTIONS),
    *(Compose, TakeBack, *REQUEST_ACTIONS),
)


def fight(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_fight(request, pk)
    actions = Actions(request, seat, ACTIONS)
    if response := actions.handle():
        return response
    if "use" in request.GET:
        return redirect(request.path + pane.link_to_use(request, seat, actions))
    regions = [
        Region("subtitle", {Kind.DAY}, template="campaigns/base.html"),
        Region("fight_tools", {Kind.FIGHT_EDIT} if seat.is_gm else {Kind.SHEET, *FIGHTS}),
        Region("order", CHANGES, template="campaigns/fights/order.html"),
        Region(
            "acting",
            CHANGES | {Kind.REQUEST, Kind.REQUEST_STEP},
            partial(pane.load_pane, request, seat, actions),
            pane.TEMPLATE,
        ),
        Timeline(request, seat).region(),
        Region("composer", (), template=TIMELINE),
    ]
    context: Context = {"forms": actions, "here": partial(who_is_here, seat)}
    context["belongs_under"] = seat.campaign.get_absolute_url()
    return render_live(request, seat, TEMPLATE, regions, context, status=actions.status)
