"""Takes a rulebook back to its book, as one edit that can be reverted."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.admin.changes import listing
from rules.admin.draft import Draft
from rules.admin.party import effect_on_party
from rules.admin.scope import open_rulebook, page_context
from rules.shipped.following import followed


def reset_page(request: HttpRequest, pk: UUID) -> HttpResponse:
    book = open_rulebook(request, pk)
    draft, theirs = Draft(book), followed(book)
    draft.become(theirs, theirs)
    changes, agreed = draft.changes(), request.POST.get("version") == draft.version
    if changes and agreed and draft.save(request.user, "Went back to the book"):
        messages.success(request, "The rules are the book’s again. Revert this edit to undo it.")
        return redirect("admin:rules_rulebook_history", book.pk)
    context = page_context(request, book, title="Back to the book", stale=request.method == "POST")
    if changes:
        after = draft.result()
        context |= {"changes": listing(changes, after), **effect_on_party(request, book, after)}
    return render(request, "admin/rules/reset.html", context)
