"""A skill's drawer, the roll made from it or from the skill's number, and the result."""

from collections.abc import Mapping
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
from characters.rolls.pins import Pin
from characters.rolls.results import Result
from characters.rolls.services import make_roll
from characters.rolls.visibility import see
from characters.web.access import SheetSeat, open_sheet
from characters.web.actions import Actions, confirmation
from characters.web.fragments import as_uuid, fragment, partials
from characters.web.ids import slug
from characters.web.submissions import once
from rules.engine.errors import Refused
from rules.engine.listing import refs_of, uses_of
from rules.engine.names import key_of

PANEL = "characters/rolls/panel.html"


def check(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    # A sheet's numbers share one form, and each button names its skill.
    ref = request.GET.get("skill") or request.POST.get("quick", "")
    use = request.GET.get("use", "")
    if "rolled" in request.GET:
        return _earlier_result(request, seat)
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
        return _panel(request, _with_a_use(form), actions.status)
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
    if ref not in listed and ref not in character.system.attribute_checks(character.campaign.book):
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
        return _panel(request, CheckForm(seat, ref, ""), 422, str(refusal))


def _roll(request: HttpRequest, form: TapForm) -> HttpResponse:
    rolls: list[Roll] = []
    again = {"skill": form.ref, "use": form.use, "secrecy": form.chosen_secrecy}
    again = {name: value for name, value in again.items() if value}

    def work() -> HttpResponse:
        seat, attempt = form.seat, form.attempt(form.cleaned_data)
        rolls.extend(make_roll(seat.user, seat.character, attempt, form.roll_options()))
        if not HtmxDetails(request):
            return redirect(rolls[0])
        repeat = {**again, "rolled": rolls[0].uuid, "repeat": 1}
        return redirect(f"{request.path}?{urlencode(repeat)}")

    response = once(request, work)
    return _result(request, form.seat, rolls, again) if HtmxDetails(request) else response


def _earlier_result(request: HttpRequest, seat: SheetSeat) -> HttpResponse:
    """For a roll that was sent again, and for an open result that may have changed."""
    uuid = as_uuid(request.GET["rolled"])
    theirs = rolls_for(seat.campaign, seat.viewer).filter(character=seat.character)
    rolls = get_list_or_404(theirs.filter(Q(uuid=uuid) | Q(follows__uuid=uuid)).order_by("id"))
    again = {name: request.GET[name] for name in ("skill", "use", "secrecy") if name in request.GET}
    return _result(request, seat, rolls, again, repeat="repeat" in request.GET)


def _result(
    request: HttpRequest,
    seat: SheetSeat,
    rolls: list[Roll],
    again: Mapping[str, str],
    *,
    repeat: bool = False,
) -> HttpResponse:
    """`again` opens the same check, with the secrecy that was chosen for it."""
    follows = {**again, "rolled": rolls[0].uuid, **({"repeat": 1} if repeat else {})}
    seen = [shown for roll in rolls if (shown := see(roll, seat.viewer))]
    context = {
        "seat": seat,
        "title": seen[0].title if len(seen) == 1 else "Two rolls",
        "results": [Result(roll) for roll in seen],
        "again": f"{request.path}?{urlencode(again)}",
        "follows": f"{request.path}?{urlencode(follows)}",
        "repeat": repeat,
    }
    return fragment(request, "characters/rolls/result.html", context)
