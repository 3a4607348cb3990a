"""Edits by hand: numbers, statuses and notes, a GM's awards, and taking an edit back."""

from collections.abc import Callable, Iterable, Mapping
from uuid import UUID

from characters.models import Character, Entry, Secrecy
from characters.services.ledger import Ledger, Misfits
from characters.services.locking import locked, locked_table, members
from characters.table import Table, User
from rules.engine.changes import Change
from rules.engine.errors import Refused
from rules.engine.names import spelling
from rules.engine.sheet import Sheet

MOST_NAMED = 50
"""Of statuses, and of named numbers."""
LONGEST_NOTES = 20_000

Edit = Callable[[Sheet], Iterable[Change]]


def edit(actor: User, character: Character, change: Edit, reason: str) -> Entry:
    with locked(character) as character:
        ledger = Ledger(actor)
        entry = ledger.write(character, change(character.sheet), reason)
        if ledger.misfits:
            raise Refused(ledger.misfits[0].removeprefix(f"{character.name}: "))
        if not entry.change_data:
            raise Refused("That changes nothing.")
        ledger.close()
        return entry


def edit_many(gm: User, table: Table, edits: Mapping[UUID, Edit], reason: str) -> list[Entry]:
    """One action on several sheets, which is undone as one."""
    with locked_table(table) as fresh:
        ledger = Ledger(gm)
        entries = []
        for character in members(fresh, list(edits)):
            try:
                changes = list(edits[character.pk](character.sheet))
            except Refused as refusal:
                raise Refused(f"{character.name}: {refusal}", refusal.field) from None
            if changes:
                entries.append(ledger.write(character, changes, reason))
        if ledger.misfits:
            raise Refused(" ".join(ledger.misfits))
        if not entries:
            raise Refused("That changes nothing.")
        ledger.close()
        return entries


def shift(field: str, amount: int, key: str = "") -> Edit:
    """Adds to a number. HP and MP stop at nothing and at their maximum, and follow it up."""

    def changes(sheet: Sheet) -> list[Change]:
        if field in ("hp", "mp"):
            now, most = getattr(sheet, field), getattr(sheet, f"max_{field}")
            if not most:
                raise Refused(f"Set the maximum {field.upper()} first.")
            moved = min(max(now + amount, 0), most) - now
            return [Change(field, amount=moved)] if moved else []
        if field == "gil" and sheet.gil + amount < 0:
            raise Refused(f"There is only {sheet.gil} G.", "amount")
        if field in ("max_hp", "max_mp") and amount > 0 and not sheet.fallen:
            return [Change(field, amount=amount), Change(field.removeprefix("max_"), amount=amount)]
        return [Change(field, key, amount)]

    return changes


def rest(sheet: Sheet) -> list[Change]:
    missing = {"hp": sheet.max_hp - sheet.hp, "mp": sheet.max_mp - sheet.mp}
    return [Change(field, amount=amount) for field, amount in missing.items() if amount]


def put(field: str, name: str, value: int | None) -> Edit:
    """Adds a status or a named number or, without a value, removes it."""

    def changes(sheet: Sheet) -> list[Change]:
        entries = getattr(sheet, field)
        key = spelling(name, entries)
        if field == "numbers" and key in entries and value is not None:
            raise Refused(f"{key} is on the sheet already.", "name")
        if key not in entries and value is not None and len(entries) >= MOST_NAMED:
            raise Refused(f"A sheet holds at most {MOST_NAMED} {field}.", "name")
        if entries.get(key) == value:
            return []
        return [Change(field, key, before=entries.get(key), after=value)]

    return changes


def may_take_back(entry: Entry, user: User) -> bool:
    """Whether this is a player's own latest edit, with no roll of theirs since."""
    character = entry.character
    if entry.kind != Entry.Kind.EDIT or not entry.actor_id == character.owner_id == user.pk:
        return False
    standing = character.entries.filter(kind=Entry.Kind.EDIT, actor_id=user.pk, reversal=None)
    # A roll that nobody was told of must not show itself by ending this right.
    later = character.rolls.filter(pk__gt=entry.last_roll_id).exclude(secrecy=Secrecy.UNSEEN)
    return standing.first() == entry and not later.exists()


def take_back(actor: User, entry: Entry, *, is_gm: bool, accepted: str = "") -> None:
    """Reverses an edit, on every sheet that it touched. A GM may reverse anyone's."""
    with locked_table(entry.character.table) as table:
        entries = list(Entry.objects.filter(token=entry.token, kind=entry.kind, reversal=None))
        if not entries:
            return
        if entry.kind != Entry.Kind.EDIT or not (is_gm or may_take_back(entry, actor)):
            raise Refused("Only your latest edit can be taken back, and only until you roll.")
        present = {c.pk: c for c in members(table, [e.character_id for e in entries])}
        ledger = Ledger(actor)
        for each in entries:
            if character := present.get(each.character_id):
                ledger.reverse(character, each, f"Taken back: {each.reason}")
            else:
                ledger.misfits.append("A character in it has left, and will not change.")
        try:
            ledger.close(accepted if is_gm else "")
        except Misfits as misfits:
            if is_gm:
                raise
            raise Refused(f"That can no longer be taken back. {misfits}") from None
