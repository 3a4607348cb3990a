"""Keeps sheets in step with what a roll says should be on them.

What is due is set against what the roll's entries really did, and only the difference is made.
So a potion that was drunk is not made again, and gil that could not be taken is not paid twice.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from characters.ledger.batches import batched
from characters.ledger.ledger import RISES, Ledger
from characters.ledger.locking import holders_in
from characters.ledger.recount import UNMOVED
from characters.models import Character, Entry, Roll, Secrecy
from rules.engine.changes import Change, by_count, moved
from rules.engine.recount import in_full
from rules.engine.sheet import dump_sheet


class Slot(NamedTuple):
    """One value on one character's sheet."""

    character: str
    field: str
    key: str


Due = dict[Slot, Change]

GONE = "A character that this roll affects has left, and will not change."


def due(roll: Roll, *, fitted: bool = False) -> Due:
    """The changes that should stand for a roll as it is now.

    Damage and healing are due in full, unless they are `fitted` to the HP that the roll found.
    """
    return _net(
        (whose, change)
        for whose, effect in roll.standing
        for change in (effect.changes if fitted else in_full(effect))
    )


def makes_an_item(roll: Roll) -> bool:
    items = (change for change in due(roll).values() if change.field == "items")
    made = (change for change in items if _is_made(roll, change) or _amount(change) > 0)
    return any(change.after and not change.after["failed"] for change in made)


def _is_made(roll: Roll, place: Change | Slot) -> bool:
    """Whether it is an item that the roll makes, rather than one that it takes."""
    return place.field == "items" and place.key.startswith(str(roll.uuid))


def _done(roll: Roll, entries: Iterable[Entry]) -> Due:
    """What a roll's entries come to. Its item stays in its first owner's slot, whoever has it."""
    owners: dict[str, str] = {}
    changes = []
    for entry in sorted(entries, key=lambda entry: entry.pk):
        pk = str(entry.character_id)
        for change in entry.changes:
            owner = owners.setdefault(change.key, pk) if _is_made(roll, change) else pk
            changes.append((owner, change))
    return _net(changes)


def _net(changes: Iterable[tuple[str, Change]]) -> Due:
    net: Due = {}
    for pk, change in changes:
        slot = Slot(pk, change.field, change.key)
        if slot not in net:
            net[slot] = change
        elif change.amount is None:
            net[slot] = replace(net[slot], after=change.after)
        else:
            net[slot] = replace(change, amount=_amount(net[slot]) + change.amount)
    return net


def _amount(change: Change | None) -> int:
    return (change.amount or 0) if change else 0


def _difference(done: Change | None, wanted: Change | None) -> Change | None:
    if done is None:
        return wanted
    if done.amount is not None:
        amount = _amount(wanted) - done.amount
        return replace(done, amount=amount) if amount else None
    after = wanted.after if wanted else done.before
    return replace(done, before=done.after, after=after) if after != done.after else None


def settle(
    ledger: Ledger, roll: Roll, before: Due, note: str = "", loaded: Character | None = None
) -> None:
    """Follows a roll from what was due `before`. `loaded` is the character of a new roll."""
    # The past is altered by any but a new roll, and by one that takes a blow back.
    alters = not loaded or any(effect.takes_back for _, effect in roll.standing)
    after = due(roll, fitted=not alters)
    slots = [slot for slot in {**before, **after} if before.get(slot) != after.get(slot)]
    if not slots:
        return
    earlier = [] if loaded else list(roll.entries.all())
    done = _done(roll, earlier)
    changes: dict[str, list[Change]] = {}
    for slot in slots:
        pk, change = slot.character, _difference(done.get(slot), after.get(slot))
        if _is_made(roll, slot) and slot in done and done[slot].after:
            made = before.get(slot, done[slot]).after
            pk, change = _follow_item(ledger, roll, slot, made, after.get(slot))
        if change := change or (UNMOVED if alters and slot.field == "hp" else None):
            changes.setdefault(pk, []).append(change)

    present = {str(loaded.pk): loaded} if loaded else {}
    if missing := changes.keys() - present.keys():
        present |= {str(c.pk): c for c in holders_in(roll.campaign, missing)}
    with batched():
        for pk, group in changes.items():
            character = present.get(pk)
            if character is None:
                ledger.misfits += [] if GONE in ledger.misfits else [GONE]
            elif not note or not any(slot in done for slot in slots):
                write = ledger.rewrite if alters else ledger.write
                down = note and character.sheet.fallen and _hurt_since(roll, character)
                write(character, group, _title(roll, character), Entry.Kind.RESULT, roll=roll)
                if down and not character.sheet.fallen:
                    ledger.misfits.append(RISES.format(character.name, character.sheet.hp))
            else:
                reason = f"{note}: {_title(roll, character)}"
                fitted = (_on_the_pile(roll, character, each, before) for each in group)
                entry = ledger.correct(character, fitted, reason, roll=roll)
                _offset(ledger, character, entry, since=min(each.pk for each in earlier))


def _hurt_since(roll: Roll, character: Character) -> bool:
    later = character.entries.filter(created_at__gt=roll.created_at)
    return any(moved(each.changes) < 0 for each in later if not each.unreadable)


def _on_the_pile(roll: Roll, character: Character, change: Change, was: Due) -> Change:
    """An item that the roll took from may have been used or added to since."""
    if change.field != "items" or change.amount is not None or _is_made(roll, change):
        return change
    if taken := was.get(Slot(str(character.pk), "items", change.key)):
        change = replace(change, before=taken.after)
    return by_count(change, dump_sheet(character.sheet)["items"].get(change.key))


def _title(roll: Roll, character: Character) -> str:
    # A history leaves the campaign with its sheet, so it never stores a GM's secret.
    if roll.secrecy == Secrecy.UNSEEN or (roll.secrecy != Secrecy.OPEN and roll.is_npcs):
        return "The GM’s doing"
    check = roll.prepared
    if character.pk == roll.character_id:
        return check.title
    # Each of a group's lines would otherwise list the whole group.
    return f"{roll.name}’s {(replace(check, subject='') if check.action else check).title}"


def _follow_item(
    ledger: Ledger, roll: Roll, slot: Slot, made: dict[str, Any], wanted: Change | None
) -> tuple[str, Change | None]:
    """Who has the item that a roll made, and what becomes of it there."""
    lost = wanted is None or (wanted.after["failed"] and not made["failed"])
    everyone = Character.holders.filter(campaign_id=roll.campaign_id)
    holder = everyone.filter(data__items__has_key=slot.key).first()
    if holder is None:
        return slot.character, Change("items", slot.key, before=made) if lost else None
    item, pk = holder.data["items"][slot.key], str(holder.pk)
    if lost and pk != slot.character:
        ledger.misfits.append(f"{holder.name} has {item['name']} now, and will lose it.")
    # Starting from the item as it was made warns of any charge or note that goes with it.
    start = made | {"action": item.get("action")} if lost else item
    if wanted is None:
        return pk, Change("items", slot.key, before=start)
    parts = {part: value for part, value in wanted.after.items() if value != made[part]}
    if item["note"] != made["note"]:
        parts.pop("note", None)
    return pk, Change("items", slot.key, before=start, after=item | parts) if parts else None


def _offset(ledger: Ledger, character: Character, correction: Entry, since: int) -> None:
    """Sets a correction against what other rolls fell short of while this one stood.

    If this roll spent another's spare parts, and that one was voided first, they are taken now.
    """
    later = character.entries.filter(pk__gt=since).exclude(roll=correction.roll)
    amended = Roll.objects.filter(campaign_id=character.campaign_id).exclude(amendments=[])
    others = amended.filter(pk__in=later.values("roll")).prefetch_related("entries")
    for change in (each for each in correction.changes if each.field != "hp"):
        slot, room = Slot(str(character.pk), change.field, change.key), _amount(change)
        for other in others if room else ():
            owed = _amount(due(other).get(slot))
            owed -= _amount(_done(other, other.entries.all()).get(slot))
            if owed * room < 0:
                part = owed if abs(owed) < abs(room) else -room
                reason = f"Still outstanding: {_title(other, character)}"
                ledger.correct(character, [replace(change, amount=part)], reason, roll=other)
                room += part
