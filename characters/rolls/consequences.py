"""Keeps sheets in step with what a roll says should be on them.

What is due is set against what the roll's entries really did, and only the difference is made.
So a potion that was drunk is not made again, and gil that could not be taken is not paid twice.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from characters.ledger.batches import batched
from characters.ledger.ledger import Ledger
from characters.ledger.locking import holders_in
from characters.models import Character, Entry, GrowthState, Roll, Secrecy
from rules.engine.changes import Change, by_count
from rules.engine.effects import Effect
from rules.engine.sheet import dump_sheet


class Slot(NamedTuple):
    """One value on one character's sheet."""

    character: str
    field: str
    key: str


Due = dict[Slot, Change]

GONE = "A character that this roll affects has left, and will not change."
RISES = "{} fell to a later blow, and will stand again with {} HP."


def due(roll: Roll) -> Due:
    """The changes that should stand for a roll as it is now."""
    if roll.voided or roll.character_id is None:
        return {}
    grown = roll.growth_state == GrowthState.GIVEN
    verdict = (effect for effect in roll.verdict.effects if effect.applied or not roll.held)
    effects = (*roll.prepared.upfront, *(e for e in verdict if grown or not e.growth))
    own = str(roll.character_id)
    whole = _in_full if roll.prepared.action else attrgetter("changes")
    return _net((effect.target or own, change) for effect in effects for change in whole(effect))


def _in_full(effect: Effect) -> Iterator[Change]:
    """A blow's damage is all due, although there may have been less HP to lose."""
    for change in effect.changes:
        yield (
            replace(change, amount=min(_amount(change), -effect.amount))
            if _harms(change)
            else change
        )


def _harms(change: Change) -> bool:
    return change.field == "hp" and _amount(change) < 0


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
    after = due(roll)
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
        if change:
            changes.setdefault(pk, []).append(change)

    present = {str(loaded.pk): loaded} if loaded else {}
    if missing := changes.keys() - present.keys():
        present |= {str(c.pk): c for c in holders_in(roll.campaign, missing)}
    with batched():
        for pk, group in changes.items():
            character = present.get(pk)
            if character is None:
                ledger.misfits += [] if GONE in ledger.misfits else [GONE]
            elif roll.prepared.action and not (group := _down_to_nothing(character, group)):
                continue
            elif not note or not any(slot in done for slot in slots):
                ledger.write(
                    character, group, _title(roll, character), Entry.Kind.RESULT, roll=roll
                )
            else:
                reason = f"{note}: {_title(roll, character)}"
                fitted = (_on_the_pile(roll, character, each, before) for each in group)
                _correct(ledger, roll, character, fitted, reason, min(e.pk for e in earlier))


def _down_to_nothing(character: Character, changes: list[Change]) -> list[Change]:
    """A blow takes what HP there are."""
    hp = character.sheet.hp
    fitted = (replace(c, amount=max(_amount(c), -hp)) if _harms(c) else c for c in changes)
    return [each for each in fitted if each.field != "hp" or each.amount != 0]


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


def _correct(
    ledger: Ledger,
    roll: Roll,
    character: Character,
    changes: Iterable[Change],
    reason: str,
    since: int,
) -> None:
    """Sets a correction against what other rolls fell short of after that entry.

    If this roll spent another's spare parts, and that one was voided first, they are taken now.
    So is the damage that a blow had to spare, but only while it has them down.
    """
    later = character.entries.filter(pk__gt=since).exclude(roll=roll)
    felling = _last_harm(later) if character.sheet.fallen else None
    felled_by = felling and felling.roll_id
    short = ~Q(amendments=[]) | Q(pk=felled_by)
    rolls = Roll.objects.filter(short, campaign_id=character.campaign_id)
    others = rolls.filter(pk__in=later.values("roll")).prefetch_related("entries")
    for change in ledger.correct(character, changes, reason, roll=roll).changes:
        slot, room = Slot(str(character.pk), change.field, change.key), _amount(change)
        for other in others if room else ():
            owed = _amount(due(other).get(slot))
            owed -= _amount(_done(other, other.entries.all()).get(slot))
            overkill = slot.field == "hp" and owed < 0 and not other.voided
            if owed * room < 0 and (other.pk == felled_by or not overkill):
                part = replace(change, amount=owed if abs(owed) < abs(room) else -room)
                why = f"Still outstanding: {_title(other, character)}"
                ledger.correct(character, [part], why, roll=other)
                room += _amount(part)
    if felling and not character.sheet.fallen:
        ledger.misfits.append(RISES.format(character.name, character.sheet.hp))


def _last_harm(entries: QuerySet[Entry]) -> Entry | None:
    """The newest that stands and moved HP, unless it healed."""
    standing = entries.filter(reversal=None).exclude(kind=Entry.Kind.REVERSAL)
    for entry in standing.exclude(roll__voided=True).order_by("-pk"):
        changes = () if entry.unreadable else entry.changes
        if moved := sum(_amount(each) for each in changes if each.field == "hp"):
            return entry if moved < 0 else None
    return None
