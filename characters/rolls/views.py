"""A skill's panel, and the roll made from it or from the skill's row."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_list_or_404, redirect
from django_htmx.middleware import HtmxDetails

from characters.ledger.warnings import Misfits
from characters.models import Roll
from characters.rolls.feeds import rolls_for
from characters.rolls.forms import CheckForm, TapForm
from characters.rolls.panel import Panel
from characters.rolls.services import make_roll
from characters.rolls.visibility import see
from characters.web.access import SheetSeat, open_sheet
from characters.web.actions import confirmation
from characters.web.fragments import as_uuid, fragment, partials
from characters.web.ids import slug
from characters.web.submissions import once
from rules.engine.errors import Refused
from rules.engine.listing import refs_of, uses_of
from rules.engine.names import key_of


def check(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    if seat.character.unreadable:
        raise seat.character.unreadable
    ref, use = request.GET.get("skill", ""), request.GET.get("use", "")
    if "rolled" in request.GET:
        return _rolled_already(request, seat)
    _require_listed(seat, ref)
    posted = request.method == "POST"
    previewing = "preview" in request.POST
    if posted and not previewing:
        seat.require()
    if "quick" in request.POST and not previewing:
        return _one_tap(request, seat, ref)
    try:
        form = CheckForm(seat, ref, use, request.POST if posted else None, request.GET)
    except Refused as refusal:
        return _use_has_gone(request, seat, ref, refusal)
    if not posted:
        return _panel(request, _with_a_use(form))
    if previewing:
        # An answer that is yet to be given is no mistake.
        for name in [name for name in form.errors if form.has_error(name, "required")]:
            del form.errors[name]
        return _panel(request, form)
    try:
        if form.is_valid():
            return _from_the_panel(request, form, _roll(request, form, slug(ref)))
    except Misfits as misfits:
        return confirmation(request, misfits)
    except Refused as refusal:
        form.refuse(refusal)
    return _panel(request, form, status=422)


def _require_listed(seat: SheetSeat, ref: str) -> None:
    character, book = seat.character, seat.campaign.book
    if ref in book.skills and not book.skills[ref].retired:
        return
    listed = refs_of(book, character.system.owned(book, character.sheet))
    if ref not in listed and ref not in character.system.attribute_checks():
        asked = (ask.skill for ask in seat.campaign.open_asks(character.pk))
        if key_of(ref) not in book.skills or ref not in asked:
            raise Http404


def _use_has_gone(
    request: HttpRequest, seat: SheetSeat, ref: str, refusal: Refused
) -> HttpResponse:
    """Falls back to the plain check, as when the last level roll has just been made."""
    if not request.GET.get("use"):
        raise Http404
    if "preview" not in request.POST:
        messages.error(request, str(refusal))
    return _panel(request, CheckForm(seat, ref, "", carried=request.POST), status=422)


def _with_a_use(form: CheckForm) -> CheckForm:
    """A skill that has no plain check opens on its first use."""
    if form.skill_use.skill.checkless and not form.use:
        for use in uses_of(form.scene, form.ref):
            if not form.system.procedures[use.kind].passive:
                return CheckForm(form.seat, form.ref, use.key)
    return form


def _panel(request: HttpRequest, form: CheckForm, status: int = 200) -> HttpResponse:
    again = request.GET.get("again", "")
    panel = Panel(form, int(again) if again in list("01234567") else 0)
    context = {"seat": form.seat, "panel": panel, "form": form}
    return fragment(request, "characters/rolls/check.html", context, status=status)


def _one_tap(request: HttpRequest, seat: SheetSeat, ref: str) -> HttpResponse:
    form = TapForm(seat, ref, request.POST)
    # The result lands in the skill's row, or where the request that it answers was.
    slot = "call" if request.POST["quick"] == "call" else slug(ref)
    try:
        if not form.is_valid():
            raise Refused("This form is out of date. Reload the page.")
        rolls = _roll(request, form, slot)
    except Misfits as misfits:
        return confirmation(request, misfits)
    except Refused as refusal:
        if not HtmxDetails(request):
            messages.error(request, str(refusal))
            return redirect(seat.character)
        return _result(request, {"slot": slot, "error": str(refusal)}, status=422)
    if not HtmxDetails(request):
        return redirect(rolls[0])
    return _result(request, {"slot": slot, **_seen(seat, rolls)})


def _from_the_panel(request: HttpRequest, form: CheckForm, rolls: list[Roll]) -> HttpResponse:
    if not HtmxDetails(request):
        return redirect(rolls[0])
    seat = open_sheet(request, form.seat.character.pk)
    carried = {"secrecy": form.chosen_secrecy}
    try:
        fresh = CheckForm(seat, form.ref, form.use, carried=carried)
    except Refused:
        fresh = CheckForm(seat, form.ref, "", carried=carried)
    fresh.initial["task"] = form.cleaned_data.get("task")
    panel = {"seat": seat, "panel": Panel(fresh), "form": fresh}
    return _result(request, {"slot": slug(form.ref), **panel, **_seen(seat, rolls)})


def _roll(request: HttpRequest, form: TapForm, slot: str) -> list[Roll]:
    rolls: list[Roll] = []

    def work() -> HttpResponse:
        rolls.extend(
            make_roll(
                form.seat.user,
                form.seat.character,
                form.attempt(form.cleaned_data),
                form.roll_options(),
            )
        )
        if not HtmxDetails(request):
            return redirect(rolls[0])
        return redirect(f"{request.path}?{urlencode({'rolled': rolls[0].uuid, 'slot': slot})}")

    once(request, work)
    return rolls


def _rolled_already(request: HttpRequest, seat: SheetSeat) -> HttpResponse:
    """The answer to a roll that was sent again."""
    uuid = as_uuid(request.GET["rolled"])
    theirs = rolls_for(seat.campaign, seat.viewer).filter(character=seat.character)
    rolls = get_list_or_404(theirs.filter(Q(uuid=uuid) | Q(follows__uuid=uuid)).order_by("id"))
    return _result(
        request, {"slot": request.GET.get("slot", ""), "repeat": True, **_seen(seat, rolls)}
    )


def _seen(seat: SheetSeat, rolls: list[Roll]) -> dict[str, Any]:
    return {"rolls": [see(roll, seat.viewer) for roll in rolls]}


def _result(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    templates = {f"result-{slug(context['slot'])}": "characters/rolls/result.html"}
    if "panel" in context:
        templates[f"panel-{context['panel'].slug}"] = "characters/rolls/panel.html"
    return partials(request, templates, context, status=status)
