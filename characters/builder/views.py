"""The builder: a draft that saves itself or, once it is finished, the guide to advancing."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.builder import services
from characters.builder.forms import BuildForm
from characters.web.access import SheetSeat, open_sheet
from characters.web.fragments import go_to
from characters.web.submissions import once
from rules.engine.advancing import objections, pools
from rules.engine.errors import Refused
from rules.engine.sheet import Sheet


def build(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    seat.require()
    character = seat.character
    if request.method != "POST":
        return _page(request, seat, BuildForm(character))
    try:
        return _save(request, seat, BuildForm(character, request.POST))
    except services.Stale as stale:
        messages.warning(request, str(stale))
        return go_to(request, request.path)


def _save(request: HttpRequest, seat: SheetSeat, form: BuildForm) -> HttpResponse:
    character = seat.character
    earlier = _problems(seat, form, character.sheet)
    done = form.is_valid() and "done" in request.POST
    try:
        if character.draft:
            # A box that cannot be read keeps its old value, and holds up no other choice.
            form.saved(services.save_draft(seat.user, character, form.build, form.new_name))
        elif done:
            return once(request, lambda: _advance(request, seat, form))
    except services.Stale:
        raise
    except Refused as refusal:
        form.refuse(refusal)
    if form.errors:
        return _page(request, seat, form, status=422)
    if done:
        return go_to(request, character.get_absolute_url())
    return _page(request, seat, form, earlier=earlier)


def _advance(request: HttpRequest, seat: SheetSeat, form: BuildForm) -> HttpResponse:
    services.advance(seat.user, seat.character, form.build)
    messages.success(request, "Done. You can take it back in the history until you roll.")
    return redirect(seat.character)


def _problems(seat: SheetSeat, form: BuildForm, sheet: Sheet) -> list[str]:
    character, book = form.character, seat.campaign.book
    if not character.draft:
        return objections(book, character.sheet, sheet)
    found = character.system.problems(book, sheet)
    return [problem for problem in found if problem not in character.allowed_problems]


def _page(
    request: HttpRequest,
    seat: SheetSeat,
    form: BuildForm,
    status: int = 200,
    earlier: list[str] | None = None,
) -> HttpResponse:
    problems = _problems(seat, form, form.result)
    context = {
        "seat": seat,
        "character": form.character,
        "form": form,
        "pools": pools(seat.campaign.book, form.result, draft=form.character.draft),
        # The problem that the last choice caused comes first.
        "problems": sorted(problems, key=lambda problem: problem in (earlier or ())),
        "rolls_due": form.character.system.rolls_due(form.result),
    }
    return render(request, "characters/builder/builder.html", context, status=status)
