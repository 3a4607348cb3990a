"""Starts a sign-in, and keeps it alive while it is used."""

import time
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest

if TYPE_CHECKING:
    from campaigns.accounts.models import User

RENEWED_AT = "renewed_at"
RENEWAL_SECONDS = 24 * 60 * 60


def sign_in(request: HttpRequest, user: "User") -> None:
    """Sign in a user whose account has just been made."""
    auth.login(request, user, backend=settings.PASSWORD_BACKEND)


def renew(request: HttpRequest, **signal_arguments: Any) -> bool:
    """Push the session's expiry back, at most daily so that reading a page writes nothing."""
    now = int(time.time())
    due: bool = now - request.session.get(RENEWED_AT, 0) >= RENEWAL_SECONDS
    if due:
        request.session[RENEWED_AT] = now
    return due
