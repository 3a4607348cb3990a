"""The token with which an open page says how far through the event log it has got."""

from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.core import signing
from django.db.models import QuerySet
from django.http import HttpRequest

from characters.models import Event, Viewer
from characters.models.event import EventQuerySet

HEADER = "HTTP_X_LIVE"


class Position(NamedTuple):
    campaign_id: str
    user_id: int
    is_gm: bool
    event: str
    """The id of the newest event that this viewer may know of, and the page shows."""
    mark: str = ""
    """Anything that the page's view wants handed back."""

    def log(self) -> EventQuerySet:
        viewer = Viewer(self.user_id, self.is_gm)
        return Event.objects.filter(campaign_id=self.campaign_id).visible_to(viewer)


def is_current(position: Position) -> bool:
    """Whether the page shows the newest event that its viewer may know of."""
    found = list(_newest_for(position._replace(event="", mark="")).all())
    return position.event == (str(found[0]) if found else "")


# Building the query takes longer than running it, and a page without a socket asks each second.
@lru_cache(maxsize=1024)
def _newest_for(position: Position) -> QuerySet[Event, UUID]:
    return position.log().values_list("uuid", flat=True)[:1]


def newest(events: EventQuerySet) -> str:
    found: list[UUID] = list(events.values_list("uuid", flat=True)[:1])
    return str(found[0]) if found else ""


def _signer(request: HttpRequest) -> signing.TimestampSigner:
    """A token is good only for the page that it came with."""
    return signing.TimestampSigner(salt=f"live {request.get_full_path()}")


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
