"""A sheet's ledger, as its readers see it."""

from dataclasses import dataclass
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from characters.ledger.events import Kind
from characters.models import Entry
from characters.rolls.visibility import see_entries
from characters.sheet.edits import latest_roll, may_take_back
from characters.sheet.manage_forms import TakeBack
from characters.web.access import SheetSeat, open_sheet
from characters.web.actions import Actions
from characters.web.fragments import as_uuid
from characters.web.regions import ROLLS, Region, render_live

PAGE = 100
_ICONS: dict[str, str] = {
    Entry.Kind.BUILD: "sparkles",
    Entry.Kind.EDIT: "pencil",
    Entry.Kind.NOTE: "info",
    Entry.Kind.TICK: "zap",
    Entry.Kind.REVERSAL: "undo-2",
}


@dataclass
class HistoryRow:
    entry: Entry
    reason: str
    lines: list[str]
    roll: UUID | None
    undoable: bool
    reversed: bool
    old_notes: str = ""
    """What this entry wrote over, for its author and the GMs."""

    @property
    def icon(self) -> str:
        return _ICONS.get(self.entry.kind, "dices")


def history(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    actions = Actions(request, seat, [TakeBack])
    if response := actions.handle():
        return response
    entries = seat.character.entries.select_related("actor", "roll", "reversal").defer(
        "roll__check_data", "roll__verdict_data"
    )
    if before := request.GET.get("before"):
        entries = entries.filter(pk__lt=get_object_or_404(entries, uuid=as_uuid(before)).pk)
    found = list(entries[: PAGE + 1])
    context = {
        "events": history_of(seat, found[:PAGE]),
        "older": found[PAGE - 1].uuid if len(found) > PAGE else None,
    }
    regions = [Region("history", {Kind.SHEET, *ROLLS})]
    return render_live(
        request, seat, "characters/sheet/history.html", regions, context, status=actions.status
    )


def history_of(seat: SheetSeat, entries: list[Entry]) -> list[HistoryRow]:
    events: list[HistoryRow] = []
    character = seat.character
    rolled = 0 if seat.is_gm or seat.is_anothers else latest_roll(character)
    for entry, seen in zip(entries, see_entries(character, entries, seat.viewer), strict=True):
        last = events[-1].entry if events else None
        # A draft saves itself at every choice, and reads better as one sitting.
        if last and last.kind == entry.kind == Entry.Kind.BUILD and last.actor == entry.actor:
            events[-1].lines += seen.lines
            continue
        voided = bool(entry.roll and entry.roll.voided) and entry.kind != Entry.Kind.REVERSAL
        undone = voided or hasattr(entry, "reversal")
        undoable = entry.kind == Entry.Kind.EDIT and not undone
        undoable = undoable and (seat.is_gm or may_take_back(entry, seat.user, rolled))
        event = HistoryRow(entry, seen.reason, seen.lines, seen.roll, undoable, undone)
        if (seat.is_gm or entry.actor_id == seat.user.pk) and not entry.unreadable:
            event.old_notes = "".join(c.before for c in entry.changes if c.field == "notes")
        events.append(event)
    return events
