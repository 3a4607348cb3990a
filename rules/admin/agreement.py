"""A preview carries its upload, and saves once agreed to. Slow work comes before the lock."""

from typing import Any

from django.contrib import messages
from django.core import signing
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from rules.admin.draft import Draft
from rules.admin.scope import site


def signed(request: HttpRequest, upload: Any) -> str:
    """Only this page of this rulebook takes it back."""
    return signing.dumps(upload, salt=request.path, compress=True)


def carried(request: HttpRequest) -> Any:
    try:
        return signing.loads(request.POST["upload"], salt=request.path)
    except signing.BadSignature:
        raise BadRequest("This preview is not of this rulebook.") from None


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
