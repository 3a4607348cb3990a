"""The Numbers page: a rulebook's constants beside the book's, and what changing them would do."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.admin.draft import Draft
from rules.admin.numbers_form import NumbersForm
from rules.admin.quotes import stale_quotes, warn_of_quotes
from rules.admin.scope import open_rulebook, page_context, site
from rules.engine.checks import Scene
from rules.engine.impact import impact
from rules.engine.wording import count
from rules.loader import frozen, played
from rules.models import Number, Rulebook
from rules.shipped.files import shipped_rulebook

MOST_CHARACTERS = 24


def numbers_page(request: HttpRequest, pk: str) -> HttpResponse:
    book = open_rulebook(request, pk)
    sent, theirs = request.POST.dict(), _books_numbers(book)
    if (key := sent.get("reset", "")) in theirs:
        sent[key] = str(theirs[key])
    if request.method != "POST" or sent.keys() & {"preview", "reset"}:
        return _page(request, book, NumbersForm(frozen(book), sent, saving=False), theirs)
    with transaction.atomic():
        book = book.lock()
        form = NumbersForm(frozen(book), sent, saving=True)
        if form.is_valid():
            _save(request, book, form.changes)
            return redirect(request.path)
    return _page(request, book, form, theirs)


def _books_numbers(book: Rulebook) -> Mapping[str, int]:
    """A house rulebook departs from the site's shipped one, and that from the release."""
    if book.shipped:
        return shipped_rulebook(book.system).numbers
    return frozen(Rulebook.objects.shipped().get(system=book.system)).numbers


def _save(request: HttpRequest, book: Rulebook, changes: Mapping[str, int]) -> None:
    if not changes:
        messages.info(request, "No number was changed.")
        return
    draft = Draft(copy(book))
    before = draft.rules
    for row in draft.table(Number, book.pk):
        if row.key in changes:
            draft.edit(row, {"value": changes[row.key]})
    draft.save(request.user, "")
    messages.success(request, f"Saved {count(len(changes), 'number')}. The next roll follows.")
    warn_of_quotes(request, before, replace(before, numbers={**before.numbers, **changes}))


def _page(
    request: HttpRequest, book: Rulebook, form: NumbersForm, theirs: Mapping[str, int]
) -> HttpResponse:
    groups, party = form.groups(theirs), site.campaigns.party_under(request, book)
    context = page_context(
        request,
        book,
        title="Numbers",
        form=form,
        groups=list(groups.items()),
        changed=sum(line.differs for lines in groups.values() for line in lines),
        only_changed=request.POST.get("show") == "changed",
        party=party[:MOST_CHARACTERS],
        more=max(len(party) - MOST_CHARACTERS, 0),
    )
    if form.changes and not form.errors:
        context |= _effects(book, form.values, context["party"])
    name = "admin/rules/numbers.html"
    return render(request, f"{name}#editor" if "HX-Request" in request.headers else name, context)


def _effects(book: Rulebook, values: Mapping[str, int], party: list[Any]) -> dict[str, Any]:
    rules, written = played(book), frozen(book)
    proposed = replace(rules, numbers=values)
    impacts = []
    for character in party:
        scene = Scene(book=rules, sheet=character.sheet, settings=character.campaign.rule_settings)
        impacts.append((character, impact(scene, proposed, draft=character.draft)))
    return {
        "impacts": impacts,
        "breaks": sum(bool(each.broken) for _, each in impacts),
        "quotes": stale_quotes(written, replace(written, numbers=values)),
    }
