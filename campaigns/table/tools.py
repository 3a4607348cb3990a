"""The table's drawers: party changes, rewards, rest and the dice box."""

from typing import cast
from uuid import UUID

from django.db.models import Exists, F, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails

from campaigns.access import CampaignSeat, open_as_gm, open_campaign
from campaigns.table import forms
from campaigns.table.rest_form import RestParty
from campaigns.table.rewards import GiveRewards
from characters.models import Entry, Event
from characters.models.skill_key import of_skill
from characters.rolls.feeds import feed, rolls_for
from characters.sheet.manage_forms import TakeBack
from characters.web.access import SheetSeat
from characters.web.actions import Action, Actions
from characters.web.fragments import fragment
from characters.web.frame import character_of
from rules.queries import rows


def party(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _for_several(request, pk, forms.ChangeParty)


def rewards(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _for_several(request, pk, GiveRewards)


def rest(request: HttpRequest, pk: UUID) -> HttpResponse:
    if "preview" not in request.POST:
        return _for_several(request, pk, RestParty)
    seat = open_as_gm(request, pk)
    context = {"form": RestParty(seat, request.POST)}
    return render(request, "campaigns/table/rest.html#outlook", context)


def _for_several(request: HttpRequest, pk: UUID, form: type[Action]) -> HttpResponse:
    seat = open_as_gm(request, pk)
    actions = Actions(request, seat, [form, forms.UndoDays, TakeBack])
    if response := actions.handle():
        return response
    context = {"seat": seat, "form": actions[form.do], "last": last_edit(seat)}
    return fragment(request, "campaigns/table/for_several.html", context, status=actions.status)


def last_edit(seat: CampaignSeat) -> list[Entry]:
    """The entries of this GM's latest change to the party that still stands."""
    return _last_edit(seat.campaign.pk, seat.user.pk)


@rows("character", without=["change_data", "character__data"])
def _last_edit(campaign: UUID, gm: int) -> QuerySet[Entry]:
    here = Entry.objects.filter(character__campaign=F("event__campaign"))
    edits = here.filter(kind=Entry.Kind.EDIT, reversal=None)
    theirs = Event.objects.filter(campaign=campaign, kind=Event.Kind.SHEET, actor=gm)
    latest = theirs.filter(Exists(edits.filter(event=OuterRef("pk")))).values("pk")[:1]
    return edits.filter(event=latest)


def dice(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    actions, template = Actions(request, seat, [forms.DiceBox]), "campaigns/table/dice.html"
    outlook, typed = "", {}
    if "preview" in request.POST:
        outlook, typed = forms.DiceBox(seat, request.POST).outlook(), request.POST.dict()
        if HtmxDetails(request):
            return render(request, f"{template}#outlook", {"outlook": outlook})
    elif response := actions.handle():
        return response
    form = cast(forms.DiceBox, actions[forms.DiceBox.do])
    form.start_as(request.GET.get("character", ""))
    form.initial |= typed
    mine = rolls_for(seat.campaign, seat.viewer).filter(
        of_skill(""), use="", roller_id=seat.user.pk
    )
    context = {
        "seat": seat,
        "form": form,
        "outlook": outlook,
        "rolls": feed(mine, seat.viewer, 1).rolls,
    }
    if not HtmxDetails(request) and (own := character_of(seat)):
        context["seat"] = seat.widened(SheetSeat, character=own)
    return fragment(request, template, context, status=actions.status)
