"""Saves a draft whose preview was agreed to. All that is slow comes before the lock."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from rules.admin.draft import Draft
from rules.admin.scope import site


def save_if_agreed(
    request: HttpRequest, draft: Draft, reason: str, says: str, page: str = "history"
) -> HttpResponse | None:
    """Leads to that page of the rulebook. None if it has changed since the preview."""
    if request.POST.get("version") != draft.version:
        return None

    def answer() -> HttpResponse:
        messages.success(request, says)
        return redirect(f"admin:rules_rulebook_{page}", draft.book.pk)

    with draft.saved(request.user, reason) as done:
        return site.once(request, answer) if done else None
