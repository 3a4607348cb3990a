"""A skill's drawer, the roll made from it or from the skill's number, and the result."""

from functools import partial
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.middleware import HtmxDetails

from characters.ledger.warnings import Misfits
from characters.rolls.forms import CheckForm, TapForm
from characters.rolls.panel import Panel
from characters.rolls.pins import Pin
from characters.rolls.result_drawer import earlier_result, roll_once
from characters.rolls.services import make_roll
from characters.web.access import SheetSeat, open_sheet
from characters.web.actions import Actions, confirmation
from characters.web.fragments import fragment, partials
from characters.web.ids import slug
from rules.addresses import address
from rules.engine.actions.repertoire import ATTACK, Repertoire
from rules.engine.errors import Refused
from rules.engine.fight_uses.rows import InFight
from rules.engine.gear import weapons
from rules.engine.names import key_of
from rules.engine.skill_lines import refs_of, uses_of
from rules.engine.uses import words

PANEL = "characters/rolls/panel.html"


def check(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    # A sheet's numbers share one form, and each button names its skill.
    ref = request.GET.get("skill") or request.POST.get("quick", "")
    use = request.GET.get("use", "")
    if "rolled" in request.GET:
        return earlier_result(request, seat)
    pinning, previewing = request.POST.get("do") == Pin.do, "preview" in request.POST
    posted = request.method == "POST" and not pinning
    if posted and not previewing:
        seat.require()
    _require_listed(seat, ref)
    actions = Actions(request, seat, [Pin])
    if pinning and (response := actions.handle()):
        return response
    if posted and "quick" in request.POST and not previewing:
        return _one_tap(request, seat, ref)
    try:
        form = CheckForm(seat, ref, use, request.POST if posted else None, request.GET)
    except Refused as refusal:
        return _use_has_gone(request, seat, ref, refusal)
    if not posted:
        return _as_attack(form) or _panel(request, _with_a_use(form), actions.status)
    if previewing:
        # An answer that is yet to be given is no mistake.
        for name in [name for name in form.errors if form.has_error(name, "required")]:
            del form.errors[name]
        return _panel(request, form)
    try:
        if form.is_valid():
            _require_rules_as_shown(request, seat)
            return _roll(request, form)
    except Misfits as misfits:
        return confirmation(request, misfits)
    except Refused as refusal:
        form.refuse(refusal)
    return _panel(request, form, status=422)


def _as_attack(form: CheckForm) -> HttpResponse | None:
    """In a fight, a use that attacks with both weapons opens the Attack that does so."""
    scene, use = form.scene, form.skill_use.use
    if not (scene.fighting and use.in_fight == InFight.ATTACK and len(weapons(scene.sheet)) > 1):
        return None
    attack = Repertoire(scene.book, scene.sheet, scene.day).pinned(ATTACK)
    url = address("action", form.seat.character.pk)
    return redirect(f"{url}?{urlencode({'action': attack.key})}") if attack else None


def _require_rules_as_shown(request: HttpRequest, seat: SheetSeat) -> None:
    """So that a use never costs more than its panel said."""
    version = str(seat.campaign.rules_version)
    if request.POST.get("rules", version) != version:
        raise Refused("The rules have just changed. Check what is at stake, and roll again.")


def _require_listed(seat: SheetSeat, ref: str) -> None:
    character, book = seat.character, seat.campaign.book
    if character.unreadable:
        raise character.unreadable
    if ref in book.skills and not book.skills[ref].retired:
        return
    listed = refs_of(book, character.system.owned(book, character.sheet))
    if ref not in listed and ref not in character.system.attribute_checks(book):
        asked = (ask.skill for ask in seat.campaign.open_asks(character.pk))
        if key_of(ref) not in book.skills or ref not in asked:
            raise Http404


def _use_has_gone(
    request: HttpRequest, seat: SheetSeat, ref: str, refusal: Refused
) -> HttpResponse:
    """Falls back to the plain check, as when the last level roll has just been made."""
    if not request.GET.get("use"):
        raise Http404
    form = CheckForm(seat, ref, "", carried=request.POST or request.GET)
    if "preview" not in request.POST:
        messages.error(request, str(refusal))
    return _panel(request, form, status=422)


def _with_a_use(form: CheckForm) -> CheckForm:
    """A skill that has no plain check opens on its first use."""
    if form.skill_use.skill.checkless and not form.use:
        for use in uses_of(form.scene, form.ref):
            if not form.system.procedures[use.kind].passive:
                return CheckForm(form.seat, form.ref, use.key)
    return form


def _panel(
    request: HttpRequest, form: CheckForm, status: int = 200, refusal: str = ""
) -> HttpResponse:
    again = request.GET.get("again", "")
    panel = Panel(form, int(again) if again in list("01234567") else 0, refusal)
    context = {"seat": form.seat, "panel": panel, "form": form}
    if HtmxDetails(request).target == "pin":
        return partials(request, {"pin": f"{PANEL}#pin"}, context, status=status)
    return fragment(request, PANEL, context, status=status)


def _one_tap(request: HttpRequest, seat: SheetSeat, ref: str) -> HttpResponse:
    sent = request.POST.copy()
    sent.setdefault("ask", sent.get(f"ask-{slug(ref)}", ""))
    form = TapForm(seat, ref, sent)
    try:
        if not form.is_valid():
            raise Refused("This form is out of date. Reload the page.")
        return _roll(request, form)
    except Misfits as misfits:
        return confirmation(request, misfits)
    except Refused as refusal:
        return _panel(request, CheckForm(seat, ref, "", carried=sent), 422, str(refusal))


def _roll(request: HttpRequest, form: TapForm) -> HttpResponse:
    seat, attempt = form.seat, form.attempt(form.cleaned_data)
    target = words(attempt.answers, "target")
    again = {"skill": form.ref, "use": form.use, "secrecy": form.chosen_secrecy, "target": target}
    make = partial(make_roll, seat.user, seat.character, attempt, form.roll_options())
    return roll_once(request, seat, again, make)
