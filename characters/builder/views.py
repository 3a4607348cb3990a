"""The builder: a draft that saves itself or, once it is finished, the guide to advancing."""

from typing import cast
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from characters.builder import review, services
from characters.builder.forms import BuildForm
from characters.builder.screens import screens
from characters.web.access import SheetSeat, open_sheet
from characters.web.fragments import go_to
from characters.web.submissions import once
from rules.engine.errors import Refused


def build(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    seat.require()
    character = seat.character
    if request.method != "POST":
        return _page(request, seat, BuildForm(character))
    try:
        return _save(request, seat, _with_dice(seat, BuildForm(character, request.POST)))
    except services.Stale as stale:
        messages.warning(request, str(stale))
        return go_to(request, request.path)


def _with_dice(seat: SheetSeat, form: BuildForm) -> BuildForm:
    """Finishing casts any die that is still due, as Roll does."""
    if not (form.is_valid() and form.data.keys() & {"roll", "done"}):
        return form
    try:
        castings = [maximum.casting() for maximum in form.maximums]
        if not any(each.dice for each in castings):
            return form
        character = services.cast_dice(seat.user, form.character, castings)
    except services.Stale:
        raise
    except Refused as refusal:
        form.refuse(refusal)
        return form
    return BuildForm(character, cast(QueryDict, form.data))


def _save(request: HttpRequest, seat: SheetSeat, form: BuildForm) -> HttpResponse:
    character = form.character
    earlier = form.problems(character.sheet)
    done = form.done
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


def _page(
    request: HttpRequest,
    seat: SheetSeat,
    form: BuildForm,
    status: int = 200,
    earlier: list[str] | None = None,
) -> HttpResponse:
    book, result = form.book, form.result
    # The problem that the last choice caused comes first.
    problems = sorted(form.standing_problems, key=lambda problem: problem in (earlier or ()))
    # What a blank sheet lacks too, such as a job, is no slip: it waits for the review.
    to_do = form.system.problems(book, form.system.blank(book)) if problems else []
    numbers: list[review.Difference] = []
    ratings: list[review.Difference] = []
    if form.draft or result != form.before:
        numbers, ratings = (
            [each for each in part(book, form.before, result) if form.draft or each.changed]
            for part in (review.numbers, review.ratings)
        )
    context = {
        "seat": seat,
        "character": form.character,
        "form": form,
        "screens": screens(form),
        "problems": problems,
        "slips": [problem for problem in problems if problem not in to_do],
        "numbers": numbers,
        "trained": [each for each in ratings if not each.untrained],
        "untrained": [each for each in ratings if each.untrained],
        "rolls_due": form.system.rolls_due(result),
    }
    return render(request, "characters/builder/builder.html", context, status=status)
