"""The timeline as a region of the table: a page of it, or what some events changed."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest

from campaigns.access import CampaignSeat
from campaigns.models import Ask
from campaigns.timeline.filters import TimelineFilter
from campaigns.timeline.items import listed, load
from campaigns.timeline.reading import MOST_UNREAD, is_unread
from characters.ledger.events import Kind
from characters.models import Entry, Event, Roll
from characters.models.event import EventQuerySet
from characters.web.regions import FIGHTS, POSTS, REQUESTS, ROLLS, SHOPS, Context, Region

PAGE = 20
SEARCHED_AT_ONCE = 400
TEMPLATE = "campaigns/timeline/timeline.html"
_KINDS = {Kind.SHEET, Kind.DAY, Kind.NOTE, Kind.WRAP_UP, Kind.NUDGE, *POSTS, *ROLLS, *REQUESTS}
_KINDS |= SHOPS | FIGHTS
_ONLY_ADD = {Kind.ROLL, Kind.SHEET, Kind.DAY, *FIGHTS}
"""These change no earlier item."""


class Timeline:
    def __init__(self, request: HttpRequest, seat: CampaignSeat) -> None:
        self.seat = seat
        filtered = any(request.GET.get(name) for name in TimelineFilter.base_fields)
        self.filters = TimelineFilter(request.GET) if filtered else None

    @cached_property
    def events(self) -> EventQuerySet:
        return listed(self.seat.campaign, self.seat.viewer).filter(pk__lte=self.seat.log_end)

    def region(self) -> Region:
        return Region("timeline_items", _KINDS, self.page, TEMPLATE, update=self.update)

    def page(self) -> Context:
        return self._filtered(self.filters) if self.filters else self._latest()

    def _latest(self) -> Context:
        """It reaches back to the first item that is unread."""
        seat = self.seat
        read_to = seat.campaign.memberships.values_list("read_to", flat=True).get(user=seat.user.pk)
        marked: Any = self.events.annotate(unread=is_unread(seat.user.pk, read_to))
        events = list(marked[: PAGE + 1])
        if len(events) > PAGE and events[-1].pk > read_to:
            events = list(marked[: MOST_UNREAD + 1])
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
        events = list(filters.narrow(self.events, self.seat)[: size + 1])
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
        subjects = {event.subject for event in recent if event.kind not in FIGHTS} - {None}
        # A contest's card shows its rolls, and a roll's card its latest reply.
        if amended := [event.subject for event in recent if event.kind == Kind.AMENDMENT]:
            subjects.update(
                Ask.objects.filter(roll__uuid__in=amended).values_list("request", flat=True)
            )
        if posted := [event.subject for event in recent if event.kind in POSTS]:
            subjects.update(Roll.objects.filter(replies__in=posted).values_list("uuid", flat=True))
        shown_to = min((event.pk for event in recent), default=self.seat.log_end + 1) - 1
        kinds = {event.kind for event in recent}
        seat = self.seat
        items_now = listed(seat.campaign, seat.viewer, kinds if kinds <= _ONLY_ADD else Kind)
        keys = {event.pk for event in recent}
        if not kinds <= _ONLY_ADD:
            earlier = Event.objects.filter(subject__in=subjects, pk__lte=seat.log_end).order_by()
            keys.update(earlier.values_list("pk", flat=True))
        if seat.is_gm and seat.campaign.fighting and Kind.SHEET in kinds:
            # What has been undone loses its button.
            undone = Entry.objects.filter(reversal__event__in=[event.pk for event in recent])
            keys.update(undone.values_list("event", flat=True))
        # With both ends given, SQLite reads no more of the log than lies between them.
        touched = items_now.filter(pk__in=keys, pk__range=(min(keys, default=0), seat.log_end))
        events = list(touched.annotate(unread=is_unread(seat.user.pk, shown_to)).order_by("pk"))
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
