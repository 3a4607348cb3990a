"""An action's drawer, and the roll made from it or from one tap."""

from functools import partial
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails

from characters.actions.forms import UseForm
from characters.actions.services import offer_of, roll_action
from characters.ledger.warnings import Misfits
from characters.rolls.pins import Pin
from characters.rolls.result_drawer import earlier_result, roll_once
from characters.rolls.services import RollOptions
from characters.sheet.action_rows import row_of
from characters.web.access import SheetSeat, open_sheet
from characters.web.actions import Actions, confirmation
from characters.web.fragments import fragment, go_to, partials
from rules.addresses import address
from rules.engine.actions.repertoire import ITEM, Repertoire
from rules.engine.errors import Refused

PANEL = "characters/actions/panel.html"


def action(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    if "rolled" in request.GET:
        return earlier_result(request, seat)
    seat.require()
    try:
        # A sheet's actions share one form, and each button names its own.
        key = _key(seat, request.POST.get("act") or request.GET.get("action", ""))
        if seat.campaign.is_fighting(seat.character):
            # Only the fight knows whose turn it is, and counts Charge Time.
            fight = address("fight", seat.campaign.pk)
            return go_to(request, f"{fight}?{urlencode({'who': pk, 'use': key})}")
        if "act" in request.POST:
            return _one_tap(request, seat, key)
        return _drawer(request, seat, key)
    except Misfits as misfits:
        return confirmation(request, misfits)
    except Refused as refusal:
        context = {"seat": seat, "refusal": refusal}
        return fragment(request, "characters/actions/gone.html", context, status=422)


def _key(seat: SheetSeat, sent: str) -> str:
    """A pinned consumable sends its pin, which stands for whichever pile is next by then."""
    sheet = seat.character.sheet
    if not sent.startswith(ITEM) or sent.removeprefix(ITEM) in sheet.items:
        return sent
    offer = Repertoire(seat.campaign.book, sheet, seat.campaign.day).pinned(sent)
    return offer.key if offer else sent


def _one_tap(request: HttpRequest, seat: SheetSeat, key: str) -> HttpResponse:
    how = RollOptions(accepted=request.POST.get("accepted", ""))
    make = partial(roll_action, seat.user, seat.character, key, None, how)
    offer = offer_of(seat.character, key)
    try:
        return roll_once(request, seat, {"action": offer.next_key}, make)
    except Misfits:
        raise
    except Refused as refusal:
        form = UseForm(seat, offer)
        if form.obstacle != str(refusal):
            messages.error(request, str(refusal))
        return _panel(request, form, status=422)


def _drawer(request: HttpRequest, seat: SheetSeat, key: str) -> HttpResponse:
    offer, actions = offer_of(seat.character, key), Actions(request, seat, [Pin])
    if request.method != "POST" or "do" in request.POST:
        response = actions.handle()
        return response or _panel(request, UseForm(seat, offer, again=request.GET), actions.status)
    form = UseForm(seat, offer, request.POST)
    if "preview" in request.POST:
        return _panel(request, form)
    try:
        if form.is_valid():
            how, reason = form.roll_options(), form.cleaned_data["reason"]
            make = partial(roll_action, seat.user, seat.character, key, form.aimed, how, reason)
            again = {
                "action": offer.next_key,
                "secrecy": how.secrecy,
                "target": ",".join(form.aimed),
            }
            return roll_once(request, seat, again, partial(make, pulled=form.pulled))
    except Misfits:
        raise
    except Refused as refusal:
        form.refuse(refusal)
    return _panel(request, form, status=422)


def _panel(request: HttpRequest, form: UseForm, status: int = 200) -> HttpResponse:
    offer = form.offered
    context = {
        "seat": form.seat,
        "form": form,
        "offer": offer,
        "row": row_of(form.scene, offer),
        "url": f"{request.path}?{urlencode({'action': offer.key})}",
        "pinned": ["", offer.pin] in form.seat.character.pins,
    }
    if HtmxDetails(request).target == "pin":
        return partials(request, {"pin": f"{PANEL}#pin"}, context, status=status)
    return fragment(request, PANEL, context, status=status)
