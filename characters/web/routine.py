"""Tells the small changes of play, which alter only a part of a page, from any others."""

from collections.abc import Callable, Set
from uuid import UUID

from django.db.models import QuerySet

from characters.ledger.events import Kind
from characters.models import Entry, Event
from characters.web.access import Seat
from characters.web.regions import Context
from rules.queries import rows

_KINDS = (Entry.Kind.EDIT, Entry.Kind.RESULT, Entry.Kind.TICK)


@rows(without=["lines"])
def _entries(events: list[int], npcs: bool) -> QuerySet[Entry]:
    entries = Entry.objects.filter(event__in=events).order_by()
    return entries if npcs else entries.filter(character__npc=False)


class Routine:
    def __init__(self, seat: Seat, fields: Set[str]) -> None:
        """An event is routine if it changes no more than these fields of sheets."""
        self.seat, self.fields = seat, fields
        self._changed: dict[int, set[UUID] | None] = {}
        self._only_data: dict[int, bool] = {}
        self.touched: set[str] = set()
        """The fields that were changed by the events which `apart` has read."""

    def apart(self, news: list[Event]) -> tuple[set[UUID], list[Event]]:
        """The characters that routine events changed, and the other events."""
        unread = [e.pk for e in news if e.kind == Kind.SHEET and e.pk not in self._changed]
        if unread:
            self._read(unread)
        changed = (self._changed.get(event.pk) or () for event in news)
        others = [event for event in news if not self._changed.get(event.pk)]
        return {pk for characters in changed for pk in characters}, others

    def beyond_sheets(self, news: list[Event]) -> list[Event]:
        """The events that do more than change what is written on sheets, such as a renaming."""
        return [event for event in self.apart(news)[1] if not self._only_data.get(event.pk)]

    def _read(self, events: list[int]) -> None:
        self._changed |= {pk: set() for pk in events}
        for entry in _entries(events, self.seat.is_gm):
            fields = set() if entry.unreadable else {each.field for each in entry.changes}
            small = not entry.unreadable and fields <= self.fields
            self.touched |= fields
            only_data = self._only_data.get(entry.event_id, True)
            self._only_data[entry.event_id] = only_data and entry.kind != Entry.Kind.NOTE
            so_far = self._changed[entry.event_id]
            if so_far is not None and small and entry.kind in _KINDS:
                so_far.add(entry.character_id)
            else:
                self._changed[entry.event_id] = None

    def leaves(self, load: Callable[[], Context]) -> Callable[[list[Event]], Context | None]:
        """The `update` of a region that routine events do not alter."""
        return lambda news: load() if self.apart(news)[1] else None
