"""Takes a rulebook back to its book, as one edit that can be reverted."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.admin.agreement import save_if_agreed
from rules.admin.changes import listing
from rules.admin.draft import Draft
from rules.admin.party import effect_on_party
from rules.admin.scope import open_rulebook, page_context
from rules.shipped.following import followed
from rules.site import locks_for_itself


@locks_for_itself
def reset_page(request: HttpRequest, pk: UUID) -> HttpResponse:
    book = open_rulebook(request, pk)
    draft, theirs = Draft(book), followed(book)
    draft.become(theirs, theirs)
    changes = draft.changes()
    says = "The rules are the book’s again. Revert this edit to undo it."
    if changes and (saved := save_if_agreed(request, draft, "Went back to the book", says)):
        return saved
    context = page_context(request, book, title="Back to the book", stale=request.method == "POST")
    if changes:
        after = draft.result()
        context |= {"changes": listing(changes, after), **effect_on_party(request, book, after)}
    return render(request, "admin/rules/reset.html", context)
