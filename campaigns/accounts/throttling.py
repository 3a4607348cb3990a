"""Slows down guessing and mass sign-ups, though a whole table may share one address."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.accounts.models import Tally, User, new_token, username_key

BROWSER_COOKIE = "crystal_browser"
BROWSER_SECONDS = 365 * 24 * 60 * 60
LONGEST_COUNTED_NAME = 200
MOST_WRONG_INVITES = 20
MOST_NEW_ACCOUNTS = 20


def counted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """What axes counts wrong passwords against, together with the address.

    A browser that has signed in to the account before has a count of its own, so someone on the
    same Wi-Fi who tries every name at the table locks none of them out.
    """
    typed = (credentials or request.POST).get("username") or ""
    name = username_key(typed)[:LONGEST_COUNTED_NAME]
    browser = request.get_signed_cookie(BROWSER_COOKIE, default=None, salt=name)
    # Capitals cannot come from a folded name.
    return f"{name} ON {browser}" if browser else name


def remember_browser(response: HttpResponse, user: User) -> HttpResponse:
    response.set_signed_cookie(
        BROWSER_COOKIE,
        new_token(),
        salt=user.username_key[:LONGEST_COUNTED_NAME],
        max_age=BROWSER_SECONDS,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def may_miss_invite(request: HttpRequest) -> bool:
    """Only wrong links are held back. A right one, of 128 random bits, always opens."""
    return _spend(request, "wrong invite", MOST_WRONG_INVITES)


def may_make_account(request: HttpRequest, invite_code: str = "") -> bool:
    """Counted for each link, so a GM who replaces an abused one lets the table in at once."""
    return _spend(request, f"new account {invite_code}", MOST_NEW_ACCOUNTS)


@transaction.atomic
def _spend(request: HttpRequest, what: str, limit: int) -> bool:
    expired = timezone.now() - settings.AXES_COOLOFF_TIME
    Tally.objects.filter(since__lte=expired).delete()
    key = salted_hmac(what, request.META.get("REMOTE_ADDR") or "", algorithm="sha256").hexdigest()
    tally, _ = Tally.objects.select_for_update().get_or_create(key=key)
    if tally.count >= limit:
        return False
    tally.count += 1
    tally.save(update_fields=["count"])
    return True


def too_many(request: HttpRequest, what: str, *, signing_in: bool = False) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    context = {"what": what, "minutes": seconds // 60, "signing_in": signing_in}
    response = render(request, "campaigns/accounts/too_many.html", context, status=429)
    response["Retry-After"] = seconds
    return response


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    return too_many(request, "wrong passwords", signing_in=True)
