"""The pages that show who changed which rule, and revert an edit."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from rules.admin.agreement import save_if_agreed
from rules.admin.changes import listing
from rules.admin.draft import Draft
from rules.admin.edits import History, revert
from rules.admin.party import effect_on_party
from rules.admin.scope import open_rulebook, page_context, rulebook_of
from rules.loader import frozen
from rules.site import locks_for_itself

EDITS_ON_A_PAGE = 25
CHANGES_SHOWN = 10


def edits_page(request: HttpRequest, obj: Any) -> HttpResponse:
    """A rulebook's edits, or those that touched one row or its tables."""
    book = rulebook_of(request, obj)
    history = History(book, obj)
    page = Paginator(history.moments, EDITS_ON_A_PAGE).get_page(request.GET.get("page"))
    edits = history.edits(list(page))
    shown = [(edit, listing(edit.changes, frozen(book), CHANGES_SHOWN)) for edit in edits]
    title = "History" if obj is book else f"History of {obj}"
    context = page_context(request, book, title=title, page=page, edits=shown)
    return render(request, "admin/rules/history.html", context)


@locks_for_itself
def revert_page(request: HttpRequest, pk: str, edit_id: str) -> HttpResponse:
    book = open_rulebook(request, pk)
    edit = History(book).edit(edit_id)
    if edit is None:
        raise Http404("There is no such edit.")
    draft = Draft(book)
    problems, changes = revert(draft, edit), draft.changes()
    says = "Reverted. That is an edit too, so it can be reverted in turn."
    possible = changes and not problems
    if possible and (saved := save_if_agreed(request, draft, "Reverted an edit", says)):
        return saved
    context = page_context(request, book, title="Revert an edit", edit=edit, problems=problems)
    context |= {"stale": request.method == "POST", "changes": listing(changes, draft.rules)}
    if possible:
        context |= effect_on_party(request, book, draft.result())
    return render(request, "admin/rules/revert.html", context)
