"""The timeline as a region of the table: a page of it, or what some events changed."""

from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import BooleanField, QuerySet
from django.http import HttpRequest

from campaigns.access import CampaignSeat
from campaigns.models import Ask, Campaign, Membership
from campaigns.timeline.filters import TimelineFilter
from campaigns.timeline.items import EVERY_KIND, listed, load
from campaigns.timeline.reading import MOST_UNREAD, is_unread
from characters.ledger.events import Kind
from characters.models import Entry, Event, Roll, Viewer
from characters.models.event import EventQuerySet
from characters.web.regions import FIGHTS, POSTS, REQUESTS, ROLLS, SHOPS, Context, Region
from rules.queries import columns, rows

PAGE = 12
"""About a screenful. Scrolling up fetches the next."""
SEARCHED_AT_ONCE = 400
TEMPLATE = "campaigns/timeline/timeline.html"
_KINDS = {Kind.SHEET, Kind.DAY, Kind.NOTE, Kind.WRAP_UP, Kind.NUDGE, *POSTS, *ROLLS, *REQUESTS}
_KINDS |= SHOPS | FIGHTS
_ONLY_ADD = {Kind.ROLL, Kind.SHEET, Kind.DAY, *FIGHTS}
"""These change no earlier item."""


@columns("read_to")
def _read_to(campaign: UUID, user: int) -> QuerySet[Membership]:
    return Membership.objects.filter(campaign=campaign, user=user)


def _marked(events: EventQuerySet, viewer: Viewer, read_to: int) -> QuerySet[Event]:
    assert viewer.user_id
    return events.annotate(unread=is_unread(viewer.user_id, read_to))


@rows(unread=BooleanField)
def _newest(
    campaign: Campaign, viewer: Viewer, end: int, read_to: int, *, most: int
) -> QuerySet[Event]:
    return _marked(listed(campaign, viewer).filter(pk__lte=end), viewer, read_to)[:most]


@rows(unread=BooleanField)
def _among(
    campaign: Campaign,
    viewer: Viewer,
    keys: list[int],
    first: int,
    last: int,
    read_to: int,
    *,
    kinds: frozenset[str],
) -> QuerySet[Event]:
    # With both ends given, SQLite reads no more of the log than lies between them.
    found = listed(campaign, viewer, kinds).filter(pk__in=keys, pk__gte=first, pk__lte=last)
    return _marked(found, viewer, read_to).order_by("pk")


@columns("pk")
def _about(subjects: list[UUID], end: int) -> QuerySet[Event]:
    return Event.objects.filter(subject__in=subjects, pk__lte=end).order_by()


@columns("event")
def _undone_by(events: list[int]) -> QuerySet[Entry]:
    return Entry.objects.filter(reversal__event__in=events)


class Timeline:
    def __init__(self, request: HttpRequest, seat: CampaignSeat) -> None:
        self.seat = seat
        filtered = any(request.GET.get(name) for name in TimelineFilter.base_fields)
        self.filters = TimelineFilter(request.GET) if filtered else None

    def region(self) -> Region:
        return Region("timeline_items", _KINDS, self.page, TEMPLATE, update=self.update)

    def page(self) -> Context:
        return self._filtered(self.filters) if self.filters else self._latest()

    def _latest(self) -> Context:
        """It reaches back to the first item that is unread."""
        seat = self.seat
        (read_to,) = _read_to(seat.campaign.pk, seat.user.pk)
        latest: Any = partial(_newest, seat.campaign, seat.viewer, seat.log_end, read_to)
        events = latest(most=PAGE + 1)
        if len(events) > PAGE and events[-1].pk > read_to:
            events = latest(most=MOST_UNREAD + 1)
        unread = [event for event in events if event.unread][:MOST_UNREAD]
        size = min(max(PAGE, events.index(unread[-1]) + 1 if unread else 0), MOST_UNREAD)
        items = load(seat.campaign, seat.viewer, events[:size])[::-1]
        return {
            "items": items,
            "older": items[0] if len(events) > size else None,
            "first_unread": next((item for item in items if item.unread), None),
            "unread": f"{MOST_UNREAD - 1}+" if len(unread) == MOST_UNREAD else len(unread),
        }

    def _filtered(self, filters: TimelineFilter) -> Context:
        """A search reads only so far back. Its page then asks for the next stretch."""
        size = SEARCHED_AT_ONCE if filters.words else PAGE
        events = filters.events(self.seat, size + 1)
        read = load(self.seat.campaign, self.seat.viewer, events[:size])
        found = [item for item in read if filters.matches(item)] if filters.words else read
        older = found[PAGE - 1] if len(found) > PAGE else read[-1] if len(events) > size else None
        return {
            "items": found[:PAGE][::-1],
            "older": older,
            "filters": filters,
            "showing": filters.described(self.seat) if filters.is_valid() else "",
        }

    def update(self, recent: list[Event]) -> Context:
        """The items that are new or have changed, for an open page to merge into its own."""
        subjects = {e.subject for e in recent if e.subject and e.kind not in FIGHTS}
        # A contest's card shows its rolls, and a roll's card its latest reply.
        if amended := [event.subject for event in recent if event.kind == Kind.AMENDMENT]:
            subjects.update(
                Ask.objects.filter(roll__uuid__in=amended).values_list("request", flat=True)
            )
        if posted := [event.subject for event in recent if event.kind in POSTS]:
            subjects.update(Roll.objects.filter(replies__in=posted).values_list("uuid", flat=True))
        shown_to = min((event.pk for event in recent), default=self.seat.log_end + 1) - 1
        kinds = frozenset(event.kind for event in recent)
        seat = self.seat
        keys = {event.pk for event in recent}
        if not kinds <= _ONLY_ADD:
            keys.update(_about(list(subjects), seat.log_end))
        if seat.is_gm and seat.campaign.fighting and Kind.SHEET in kinds:
            # What has been undone loses its button.
            keys.update(_undone_by([event.pk for event in recent]))
        ends = min(keys, default=0), seat.log_end
        wanted = kinds if kinds <= _ONLY_ADD else EVERY_KIND
        read_to = shown_to
        if keys and min(keys) <= shown_to:
            read_to = min(shown_to, *_read_to(seat.campaign.pk, seat.user.pk))
        events = _among(seat.campaign, seat.viewer, list(keys), *ends, read_to, kinds=wanted)
        items = load(seat.campaign, seat.viewer, events)
        # What was filtered is left as it was found, apart from changes to the items that it shows.
        appended = set() if self.filters else {e.uuid for e in events if e.pk > shown_to}
        gone = {e.subject for e in recent if e.kind in (Kind.REVEAL, Kind.NOTE)}
        return {
            "merging": True,
            "items": items,
            "appended": appended,
            "gone": gone - {item.id for item in items},
        }
