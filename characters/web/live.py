"""The token with which an open page asks whether its view of the table has changed."""

import hashlib
from dataclasses import dataclass

from django.core import signing
from django.http import HttpRequest

from characters.models.campaign import Counters, Membership

HEADER = "HTTP_X_LIVE"
READ_FIRST = "live.counters"
LIFETIME_SECONDS = 300
"""After this a poll goes through full authorisation even if nothing has changed."""


@dataclass(frozen=True)
class Seen:
    membership: int
    counters: Counters
    shows_feed: bool
    """Whether the page shows other people's rolls."""
    stamp: str
    """Stands for the costly part of a page, which need not be sent again while it is the same."""

    def is_current(self, now: Counters) -> bool:
        same = now.beyond_feed == self.counters.beyond_feed
        return same and (now.everything == self.counters.everything or not self.shows_feed)


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="live")


def token(request: HttpRequest, membership: Membership, stamp: str, *, shows_feed: bool) -> str:
    # Counters that were read before the page's data can only be too old, which loses nothing.
    read = request.META.get(READ_FIRST, {}).get(membership.pk) or membership.counters
    return _signer().sign(
        f"{membership.pk}.{read.everything}.{read.beyond_feed}.{shows_feed:d}.{stamp}"
    )


def seen(request: HttpRequest, max_age: int | None = None) -> Seen | None:
    """What a poll's page already has. None if the request is no poll, or its token is no good."""
    if not is_poll(request):
        return None
    try:
        *numbers, stamp = _signer().unsign(request.META[HEADER], max_age=max_age).split(".")
    except signing.BadSignature:
        return None
    membership, everything, beyond_feed, shows_feed = map(int, numbers)
    return Seen(membership, Counters(everything, beyond_feed), bool(shows_feed), stamp)


def stamp_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def is_poll(request: HttpRequest) -> bool:
    return HEADER in request.META


def has(request: HttpRequest, stamp: str) -> bool:
    """Whether the page that sent this poll already shows the part that `stamp` stands for."""
    last = seen(request)
    return last is not None and last.stamp == stamp
