"""The Numbers page: a rulebook's constants beside the book's, and what changing them would do."""

from collections.abc import Mapping
from dataclasses import replace

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.admin.draft import Draft
from rules.admin.numbers_form import NumbersForm
from rules.admin.party import effect_on_party
from rules.admin.quotes import stale_quotes, warn_of_quotes
from rules.admin.scope import open_rulebook, page_context
from rules.engine.systems import SYSTEMS
from rules.engine.wording import count
from rules.loader import frozen
from rules.models import Number, Rulebook
from rules.shipped.files import shipped_rulebook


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
    draft = Draft(book)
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
    groups, written = form.groups(theirs), frozen(book)
    proposed = replace(written, numbers=form.values) if form.changes and not form.errors else None
    context = page_context(
        request,
        book,
        title="Numbers",
        form=form,
        groups=list(groups.items()),
        changed=sum(line.differs for lines in groups.values() for line in lines),
        has_settings=bool(SYSTEMS[book.system].setting_names),
        only_changed=request.POST.get("show") == "changed",
        quotes=stale_quotes(written, proposed) if proposed else [],
        **effect_on_party(request, book, proposed),
    )
    name = "admin/rules/numbers.html"
    return render(request, f"{name}#editor" if "HX-Request" in request.headers else name, context)
