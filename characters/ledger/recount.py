"""Counts a character's HP again from their ledger, with each roll and edit as it now stands.

HP stop at 0 and at their maximum, so handing back what an entry moved is wrong once others follow.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from characters.models import Character, Entry, Roll
from rules.engine.changes import Change, moved
from rules.engine.effects import Effect
from rules.engine.recount import hp_after

UNMOVED = Change("hp", amount=0)
"""Stays in an entry whose recount came to the same HP, so that later ones go back as far."""


class Recount(NamedTuple):
    hp: int
    met: int
    """The HP that the roll or edit finds."""
    harms: bool
    """Whether it still takes any."""
    fall: list[Entry]
    """The last entry since then to take their last HP, and those of its action that follow it."""
    spared: list[Entry]
    """What followed a fall that an earlier correction brought, and that no longer happens."""
    rewound: list[Change]
    """Timers that were put back since that fall, when there was no status to put them on."""


def is_recounted(changes: Iterable[Change]) -> bool:
    """HP that came with a maximum go with it instead."""
    fields = {each.field for each in changes}
    return "hp" in fields and "max_hp" not in fields


def recount(
    character: Character,
    roll: Roll | None = None,
    reverses: Entry | None = None,
    kind: str = Entry.Kind.REVERSAL,
    latest: Sequence[Entry] = (),
) -> Recount:
    """For an entry that is about to follow that roll, or to reverse that edit.

    `latest` are any of the character's last entries that have been read already.
    """
    coming = Entry(character=character, kind=kind, roll=roll, reverses=reverses)
    coming.changes = [UNMOVED]
    entries = _back_to_the_start(character, [*latest, coming])
    gone = _taken_back(entries)
    standing = _standing(entries, gone)
    corrections = {each.event_id for each in entries if each.kind != Entry.Kind.TICK}
    every = [each for entry in entries for each in _changes(entry)]
    most = character.sheet.max_hp - moved(every, "max_hp")
    hp = was = character.sheet.hp - moved(every)
    met: list[int] = []
    fall: list[Entry] = []
    spared: list[Entry] = []
    for entry, effects in zip(entries, standing, strict=True):
        if source_of(entry) == source_of(coming) and is_recounted(_changes(entry)):
            met.append(hp)
        most += moved(_changes(entry), "max_hp")
        follows = entry.kind == Entry.Kind.TICK and entry.event_id in corrections
        if follows and hp > 0 and entry.uuid not in gone and not entry.unreadable:
            spared.append(entry)
        else:
            hp = hp_after(hp, most, effects, revive=not was)
        left = was + moved(_changes(entry))
        if was and not left:
            fall = [entry]
        elif fall and fall[0].event_id == entry.event_id:
            fall.append(entry)
        was = left
    harms = any(moved(each.changes) < 0 for each in _effects(coming))
    later = entries[entries.index(fall[0]) :] if fall else []
    idle = (each.reverses for each in later if each.reverses and not each.change_data)
    rewound = [c.inverse() for each in idle for c in _changes(each) if c.field == "timers"]
    return Recount(max(hp, 0), met[0], harms, fall, spared, rewound)


def since_each(entries: Iterable[Entry]) -> dict[UUID, list[Entry]]:
    """The `latest` of each character, back to where the first of these moved HP."""
    found: dict[UUID, list[Entry]] = {}
    if wanted := [each for each in entries if is_recounted(_changes(each))]:
        for entry in _since(min(e.pk for e in wanted), {e.character_id for e in wanted}):
            found.setdefault(entry.character_id, []).append(entry)
    return found


def _since(start: int, characters: set[UUID]) -> QuerySet[Entry]:
    theirs = Entry.objects.filter(character__in=characters, pk__gte=start)
    return theirs.select_related("roll", "reverses").order_by("pk")


def _changes(entry: Entry) -> list[Change]:
    return [] if entry.unreadable else entry.changes


def _roll(entry: Entry) -> Roll | None:
    """The roll that says what its HP should be, if one still can."""
    roll = entry.roll
    if not (roll and roll.character_id and is_recounted(_changes(entry))):
        return None
    return None if roll.campaign_id != entry.character.campaign_id or roll.unreadable else roll


def source_of(entry: Entry) -> UUID:
    """Of the roll or the edit that it belongs to."""
    return (entry.roll or entry.reverses or entry).uuid


def _effects(entry: Entry) -> list[Effect]:
    """All of its roll's on this character's HP."""
    if (roll := _roll(entry)) is None:
        return []
    theirs = (each for whose, each in roll.standing if whose == str(entry.character_id))
    return [each for each in theirs if any(change.field == "hp" for change in each.changes)]


def _taken_back(entries: Iterable[Entry]) -> set[UUID]:
    """The edits and ticks that these reverse, and the blows that they answer."""
    found = set()
    for entry in entries:
        found |= {UUID(each.takes_back) for each in _effects(entry) if each.takes_back}
        undone = entry.reverses
        if undone and (undone.kind == Entry.Kind.TICK or is_recounted(_changes(entry))):
            found.add(undone.uuid)
    return found


def _back_to_the_start(character: Character, fresh: list[Entry]) -> list[Entry]:
    """With as many earlier ones as it takes to start before anything that any of them alters."""
    entries: list[Entry] = []
    while True:
        for entry in fresh:
            entry.character = character
        entries = fresh + entries
        sources = {source_of(each) for each in fresh if _roll(each)} | _taken_back(fresh)
        if not (sources := sources - {each.uuid for each in entries}):
            return entries
        rows = Entry.objects.order_by().values_list("pk", "character")
        theirs = rows.filter(uuid__in=sources).union(rows.filter(roll__uuid__in=sources))
        start = min((pk for pk, whose in theirs if whose == character.pk), default=None)
        end = entries[0].pk
        if start is None or (end and start >= end):
            return entries
        since = _since(start, {character.pk})
        fresh = list(since.filter(pk__lt=end) if end else since)


def _standing(entries: list[Entry], gone: set[UUID]) -> list[list[Effect]]:
    """What each does now. A roll counts where it first landed, and where it was applied again."""
    landings: dict[UUID, list[int]] = defaultdict(list)
    standing: list[list[Effect]] = [[] for _ in entries]
    for place, entry in enumerate(entries):
        source = source_of(entry)
        if source in gone and is_recounted(_changes(entry)):
            continue
        if _roll(entry) is None:
            standing[place] = [Effect("", tuple(_changes(entry)))]
        elif source not in landings or entry.kind != Entry.Kind.REVERSAL:
            landings[source].append(place)
    for first, *again in landings.values():
        effects = _effects(entries[first])
        for place in reversed(again):
            standing[place], effects = effects[-1:], effects[:-1]
        standing[first] = effects
    return [[each for each in effects if not each.takes_back] for effects in standing]
