"""Knows which device a request comes from, and ends its notices when its account signs out."""

from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from campaigns.accounts.models import User
from campaigns.models import Device

# The id is kept twice. A session does not outlast a restore, nor a cookie 400 days.
MARK = "crystal_device"
COOKIE_AGE = timedelta(days=400)

# The first that a User-Agent holds. Most also name the browsers that they descend from.
BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "AppleWebKit": "Safari",
}
SYSTEMS = {
    "iPhone": "an iPhone",
    "iPad": "an iPad",
    "Android": "Android",
    "CrOS": "a Chromebook",
    "Windows": "Windows",
    "Macintosh": "a Mac or an iPad",
    "Linux": "Linux",
}


def name_of(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    browser = next((name for sign, name in BROWSERS.items() if sign in agent), "A browser")
    return next(
        (f"{browser} on {name}" for sign, name in SYSTEMS.items() if sign in agent), browser
    )


def mark(request: HttpRequest, response: HttpResponse, device: Device) -> None:
    request.session[MARK] = str(device.pk)
    response.set_cookie(
        MARK, str(device.pk), COOKIE_AGE, secure=True, httponly=True, samesite="Lax"
    )


def marked(request: HttpRequest) -> set[UUID]:
    """The ids that this browser has had as a device."""
    ids = set()
    for text in (request.session.get(MARK, ""), request.COOKIES.get(MARK, "")):
        with suppress(ValueError):
            ids.add(UUID(text))
    return ids


@receiver(user_logged_out)
def _end_notices(request: HttpRequest, **details: Any) -> None:
    Device.objects.filter(pk__in=marked(request)).delete()


@receiver(user_logged_in)
def _end_anothers_notices(request: HttpRequest, user: User, **details: Any) -> None:
    """A sign-in that expired had no signing out."""
    Device.objects.filter(pk__in=marked(request)).exclude(user=user).delete()
