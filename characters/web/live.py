"""The token with which an open page says how far through the event log it has got."""

from typing import NamedTuple
from uuid import UUID

from django.core import signing
from django.db.models import QuerySet
from django.http import HttpRequest

from characters.models import Event, Viewer
from rules.queries import columns, rows

HEADER = "HTTP_X_LIVE"
MOST_NEWS = 100
"""A page that lacks more events than this is sent whole."""


class Position(NamedTuple):
    campaign_id: str
    user_id: int
    is_gm: bool
    event: str
    """The id of the newest event that this viewer may know of, and the page shows."""

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.user_id, self.is_gm)


def is_current(position: Position) -> bool:
    """Whether the page shows the newest event that its viewer may know of."""
    return position.event == newest(UUID(position.campaign_id), position.viewer)


def newest(campaign: UUID, viewer: Viewer, end: int | None = None) -> str:
    return next(map(str, _newest(campaign, viewer, end)), "")


def since(campaign: UUID, viewer: Viewer, end: int, shown: str) -> list[Event] | None:
    """The events after that one, newest first. None if they are too many, or not known."""
    events = _from(campaign, viewer, end, UUID(shown) if shown else None, most=MOST_NEWS + 1)
    if not shown:
        return events if len(events) <= MOST_NEWS else None
    # It is missing too if the site has been restored from a backup.
    return events[:-1] if events and str(events[-1].uuid) == shown else None


def _log(campaign: UUID, viewer: Viewer, end: int | None) -> QuerySet[Event]:
    log = Event.objects.filter(campaign=campaign).visible_to(viewer)
    return log if end is None else log.filter(pk__lte=end)


@columns("uuid")
def _newest(campaign: UUID, viewer: Viewer, end: int | None) -> QuerySet[Event]:
    return _log(campaign, viewer, end)[:1]


@rows()
def _from(
    campaign: UUID, viewer: Viewer, end: int, first: UUID | None, *, most: int
) -> QuerySet[Event]:
    log = _log(campaign, viewer, end)
    if first:
        log = log.filter(pk__gte=Event.objects.filter(uuid=first).order_by().values("pk")[:1])
    return log[:most]


def _signer(request: HttpRequest) -> signing.TimestampSigner:
    """A token is good only for the page that it came with."""
    return signing.TimestampSigner(salt=f"position {request.get_full_path()}")


def token(request: HttpRequest, position: Position) -> str:
    return _signer(request).sign_object(position)


def position_of(request: HttpRequest, max_age: int | None = None) -> Position | None:
    """None unless the request comes from the page at its own address."""
    if HEADER not in request.META:
        return None
    try:
        return Position(*_signer(request).unsign_object(request.META[HEADER], max_age=max_age))
    except signing.BadSignature:
        return None


def is_poll(request: HttpRequest) -> bool:
    return request.headers.get("HX-Trigger") == "live"
