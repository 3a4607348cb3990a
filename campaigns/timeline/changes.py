"""What happened to a sheet, in one line of the timeline."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from uuid import UUID

from django.db.models import F, Q, QuerySet

from campaigns.models import Campaign
from characters.items.truths import truths_of
from characters.models import Character, Entry, Viewer
from characters.rolls.visibility import SeenEntry, see_entries
from rules.engine.changes import Change
from rules.engine.describe import AMOUNT_LINE, NOTES_REWRITTEN
from rules.engine.wording import count
from rules.queries import rows

_ICONS = {"hp": "heart", "mp": "droplet", "gil": "coins", "items": "backpack", "statuses": "zap"}
MOST_LINES = 3


@dataclass(frozen=True, kw_only=True)
class SheetChange:
    character: Character
    name: str
    reason: str
    lines: list[str]
    """Each as the sheet's history has it."""
    retold: bool
    """Whether the reason says all that the lines do, as in "Gains Unaware"."""
    roll: UUID | None
    icon: str
    tone: str
    level: int
    """The level that it reached, if it is a level-up."""
    loot: list[str]
    """What a GM has put in the stash to be claimed."""
    undo: UUID | None
    """Its entry, if it is a change by hand that a GM in a fight may want to take back."""
    truth: str
    """For a GM, what only they know of an item that was used or handed on."""

    @property
    def amount(self) -> re.Match[str] | None:
        """The first line in its parts, if it is the only one and moves a number."""
        return AMOUNT_LINE.fullmatch(self.lines[0]) if len(self.lines) == 1 else None

    @property
    def summary(self) -> str:
        """Its first few lines. Gil is always told, or a price would count as one more item."""
        gil = [line for line in self.lines if line.startswith(("Gil +", "Gil −"))]
        others = [line for line in self.lines if line not in gil]
        if len(others) <= MOST_LINES:
            return ", ".join(self.lines)
        first = ", ".join(others[:MOST_LINES])
        return ", ".join([first, count(len(others) - MOST_LINES, "other change"), *gil])


def entries_for(campaign: UUID | F, viewer: Viewer) -> QuerySet[Entry]:
    """Those that tell of play, on the sheets that the viewer may read."""
    entries = (
        Entry.objects.filter(Q(character__campaign=campaign))
        .exclude(kind__in=(Entry.Kind.BUILD, Entry.Kind.NOTE))
        # The character's side of a move says all of it.
        .exclude(character__stash=True, exchange=True)
        .exclude(quiet=True)
        .exclude(lines=[])
        .exclude(lines=[NOTES_REWRITTEN])
    )
    return entries if viewer.is_gm else entries.filter(character__npc=False)


@rows(
    "character",
    "roll",
    without=["character__data", "roll__check_data", "roll__verdict_data"],
    undone_by="reversal__id",
)
def _entries_of(campaign: Campaign, viewer: Viewer, events: list[int]) -> QuerySet[Entry]:
    # Told the campaign itself, SQLite may walk all of its entries.
    found = entries_for(F("event__campaign"), viewer).filter(event__in=events)
    return found.order_by("character")


def changes_of(
    campaign: Campaign, viewer: Viewer, events: list[int]
) -> dict[int, list[SheetChange]]:
    """By event."""
    entries = _entries_of(campaign, viewer, events)
    seen: list[tuple[Entry, SeenEntry]] = []
    for character, group in groupby(entries, lambda each: each.character):
        own = list(group)
        seen += zip(own, see_entries(character, own, viewer), strict=True)
    makers = {each.pk: _maker(each) for each in entries if viewer.is_gm}
    truths = truths_of(campaign, viewer, makers.values())
    found: dict[int, list[SheetChange]] = {}
    for entry, shown in sorted(seen, key=lambda pair: pair[0].pk):
        change = _change(campaign, entry, shown, truths.get(makers.get(entry.pk, ""), ""))
        found.setdefault(entry.event_id, []).append(change)
    return found


def _maker(entry: Entry) -> str:
    """The id of the roll that made an item which it leaves less of."""
    changes = [] if entry.unreadable or entry.kind == Entry.Kind.REVERSAL else entry.changes
    spent = (
        each.before["roll"]
        for each in changes
        if each.field == "items" and each.before
        if not each.after or any(each.after[n] < each.before[n] for n in ("quantity", "charges"))
    )
    return next(spent, "")


def _change(campaign: Campaign, entry: Entry, seen: SeenEntry, truth: str) -> SheetChange:
    changes = [] if entry.unreadable else entry.changes
    field, amount = (changes[0].field, changes[0].amount or 0) if changes else ("", 0)
    undoes = entry.kind == Entry.Kind.REVERSAL
    levelled = not undoes and any(c.field == "level" and (c.amount or 0) > 0 for c in changes)
    moved = (AMOUNT_LINE.fullmatch(line) for line in seen.lines if line.startswith("Level +"))
    line = next(moved, None) if levelled else None
    stands = entry.kind == Entry.Kind.EDIT and not vars(entry)["undone_by"]
    in_a_fight = campaign.fighting and (entry.character.monster or field in ("hp", "statuses"))
    named = (c.field in ("statuses", "timers") and c.key in seen.reason for c in changes)
    return SheetChange(
        character=entry.character,
        name=campaign.label(entry.character),
        reason=seen.reason,
        lines=seen.lines,
        retold=entry.kind == Entry.Kind.TICK and bool(changes) and all(named),
        roll=seen.roll,
        icon="undo-2" if undoes else _ICONS.get(field, "pencil"),
        tone="good" if amount > 0 else "bad" if amount else "plain",
        level=int(line["after"]) if line else 0,
        loot=_loot(changes) if entry.character.stash and entry.kind == Entry.Kind.EDIT else [],
        undo=entry.uuid if stands and in_a_fight else None,
        truth=truth,
    )


def _loot(changes: Iterable[Change]) -> list[str]:
    gains: Counter[str] = Counter()
    gil = 0
    for change in changes:
        if change.field == "gil":
            gil += change.amount or 0
        elif change.field == "items" and change.after:
            had = change.before["quantity"] if change.before else 0
            gains[change.after["name"]] += change.amount or change.after["quantity"] - had
    items = [name if n == 1 else f"{name} × {n}" for name, n in gains.items() if n > 0]
    return [*items, f"{gil:,} gil"] if items and gil else items
