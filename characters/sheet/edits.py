"""Edits by hand: numbers and statuses, on one sheet or many, and taking an edit back."""

from collections.abc import Callable, Iterable, Mapping
from uuid import UUID

from characters.ledger.batches import batched
from characters.ledger.ledger import Ledger
from characters.ledger.locking import (
    Role,
    characters_in,
    holders_in,
    is_gm,
    locked_campaign,
    locked_character,
    require_player,
)
from characters.ledger.warnings import Misfits
from characters.models import Character, Entry, Roll, Secrecy
from characters.models.campaign import Campaign, User
from characters.rolls.amendments import void_locked
from characters.rolls.consequences import due, makes_an_item
from rules.engine import statuses
from rules.engine.changes import Change, apply
from rules.engine.errors import Refused
from rules.engine.names import spelling
from rules.engine.rulebook import Rulebook, Statistic, UseKind
from rules.engine.sheet import WHOLE, Sheet
from rules.engine.statistics import number_for
from rules.engine.statuses.texts import Given

MOST_NAMED = 50
"""Of statuses, and of named numbers."""
LONGEST_NOTES = 20_000

Edit = Callable[[Sheet], Iterable[Change]]


class Lacking(Refused):
    """A sheet has no such number, or is immune. A change to the whole party passes it by."""


def edit(actor: User, character: Character, change: Edit, reason: str) -> Entry:
    with locked_character(actor, character) as character:
        ledger, changes = Ledger(actor), _changes(character, change)
        outfits = character.draft and any(each.field in WHOLE for each in changes)
        entry = ledger.write(character, changes, reason, quiet=outfits)
        if ledger.misfits:
            raise Refused(ledger.misfits[0].removeprefix(f"{character.name}: "))
        if not entry.change_data:
            raise Refused("That changes nothing.")
        ledger.close()
        return entry


def edit_many(gm: User, campaign: Campaign, edits: Mapping[UUID, Edit], reason: str) -> list[Entry]:
    """One action on several sheets, which is undone as one."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        ledger = Ledger(gm)
        entries, lacking = [], []
        with batched():
            for character in characters_in(fresh, list(edits)):
                try:
                    changes = _changes(character, edits[character.pk])
                except Lacking as refusal:
                    lacking.append(f"{character.name}: {refusal}")
                    continue
                except Refused as refusal:
                    raise Refused(f"{character.name}: {refusal}", refusal.field) from None
                if changes:
                    entries.append(ledger.write(character, changes, reason))
        if ledger.misfits:
            raise Refused(" ".join(ledger.misfits))
        if not entries:
            raise Refused(" ".join(["That changes nothing.", *lacking]))
        ledger.close()
        return entries


def _changes(character: Character, change: Edit) -> list[Change]:
    """With what follows, if they take its last HP."""
    sheet = character.sheet
    changes = list(change(sheet))
    if sheet.fallen or not any(each.field == "hp" for each in changes):
        return changes
    after, _ = apply(sheet, changes)
    follows = statuses.falling(character.campaign.book, after) if after.fallen else []
    return changes + [each for effect in follows for each in effect.changes]


def together(*edits: Edit) -> Edit:
    """Each finds the sheet as the earlier ones leave it."""

    def changes(sheet: Sheet) -> list[Change]:
        every: list[Change] = []
        for each in edits:
            made = list(each(sheet))
            sheet, _ = apply(sheet, made)
            every += made
        return every

    return changes


def shift(field: str, amount: int, key: str = "") -> Edit:
    """Adds to a number. HP and MP stop at nothing and at their maximum, and follow it up."""

    def changes(sheet: Sheet) -> list[Change]:
        if field in ("hp", "mp"):
            now, most = getattr(sheet, field), getattr(sheet, f"max_{field}")
            if not most:
                raise Lacking(f"Set the maximum {field.upper()} first.")
            moved = min(max(now + amount, 0), most) - now
            return [Change(field, amount=moved)] if moved else []
        if field == "gil" and sheet.gil + amount < 0:
            raise Refused(f"There is only {sheet.gil} G.", "amount")
        if field in ("max_hp", "max_mp") and amount > 0 and not sheet.fallen:
            return [Change(field, amount=amount), Change(field.removeprefix("max_"), amount=amount)]
        if field == "numbers" and key not in sheet.numbers:
            _require_room(field, sheet.numbers)
            return [Change(field, key, amount, tally=True)]
        return [Change(field, key, amount)]

    return changes


def _require_room(field: str, entries: Mapping[str, int]) -> None:
    if len(entries) >= MOST_NAMED:
        raise Refused(f"A sheet holds at most {MOST_NAMED} {field}.", "name")


def put_number(name: str, value: int | None) -> Edit:
    """Adds a named number or, without a value, removes it."""

    def changes(sheet: Sheet) -> list[Change]:
        key = spelling(name, sheet.numbers)
        if value is None:
            return (
                [Change("numbers", key, before=sheet.numbers[key])] if key in sheet.numbers else []
            )
        if key in sheet.numbers:
            raise Refused(f"{key} is on the sheet already.", "name")
        _require_room("numbers", sheet.numbers)
        return [Change("numbers", key, after=value)]

    return changes


def give_status(book: Rulebook, given: Given, *, despite_immunity: bool = False) -> Edit:
    """Sets its level and its timer as they are given."""

    def changes(sheet: Sheet) -> list[Change]:
        if not despite_immunity and (why := statuses.immune(book, sheet, given.name)):
            raise Lacking(f"{why} keeps {given.name} off.")
        made = statuses.gain(book, sheet, *given, by_hand=True)
        if any(each.field == "statuses" and each.before is None for each in made):
            _require_room("statuses", sheet.statuses)
        return made

    return changes


def end_status(book: Rulebook, name: str) -> Edit:
    """`name` may also be a kind of status, as a cure's may."""

    def changes(sheet: Sheet) -> list[Change]:
        ended = statuses.lose(book, sheet, name)
        kind = () if ended else statuses.cured(book, sheet, [name])
        return ended + [change for each in kind for change in statuses.lose(book, sheet, each)]

    return changes


def type_in(statistic: Statistic, seen: int, value: int) -> Edit:
    """Sets a typed statistic, unless it has moved from the value that was `seen`."""

    def changes(sheet: Sheet) -> Iterable[Change]:
        name = number_for(statistic, sheet)
        now = sheet.numbers.get(name, 0)
        if now == value:
            return []
        if now != seen:
            raise Refused(f"{statistic.name} has just become {now}. Save again to replace that.")
        if name not in sheet.numbers:
            return put_number(name, value)(sheet)
        return [Change("numbers", name, amount=value - now)]

    return changes


def latest_roll(character: Character) -> int:
    """The key of the latest roll that ends a player's right to take earlier edits back."""
    # A roll that nobody was told of must not show itself so, and a level roll is part of advancing.
    rolls = character.rolls.exclude(secrecy=Secrecy.UNSEEN)
    played = rolls.exclude(check_data__kind=UseKind.LEVEL_ROLL)
    return played.values_list("pk", flat=True).first() or 0


def may_take_back(entry: Entry, user: User, rolled: int) -> bool:
    """Whether this is a player's own edit, made since their `latest_roll`."""
    own = entry.actor_id == entry.character.owner_id == user.pk
    return own and not entry.character.stash and entry.last_roll_id >= rolled


def take_back(actor: User, entry: Entry, accepted: str = "") -> None:
    """Reverses an edit, on every sheet that it touched. A GM may reverse anyone's."""
    with locked_campaign(actor, entry.character.campaign, Role.MEMBER) as campaign:
        (entry.character,) = holders_in(campaign, [entry.character_id])
        require_player(actor, entry.character)
        by_gm = is_gm(actor, campaign)
        allowed = by_gm or may_take_back(entry, actor, latest_roll(entry.character))
        if entry.kind != Entry.Kind.EDIT or not allowed:
            raise Refused("Only your own edits can be taken back, and only until you roll.")
        entries = list(Entry.objects.filter(event=entry.event_id, kind=entry.kind, reversal=None))
        if entry not in entries:
            return
        ids = [each.character_id for each in entries]
        # A deleted sheet is changed too, so that it is right if it is restored.
        present = {c.pk: c for c in holders_in(campaign, ids)}
        ledger, level_rolls = Ledger(actor), _level_rolls(campaign, entries)
        ledger.read_ahead(entries)
        with batched():
            for each in entries:
                if character := present.get(each.character_id):
                    earlier = len(ledger.misfits)
                    ledger.reverse(character, each, f"Taken back: {each.reason}")
                    if character.stash and not each.exchange and len(ledger.misfits) > earlier:
                        ledger.misfits.append("Whoever took that from the stash keeps it.")
                    ledger.misfits += _voided_items(character, each)
                    _void_level_rolls(ledger, character, level_rolls)
                else:
                    ledger.misfits.append("A character in it has left, and will not change.")
        may_force = by_gm and not entry.exchange
        try:
            ledger.close(accepted if may_force else "")
        except Misfits as misfits:
            if may_force:
                raise
            raise Refused(f"That can no longer be taken back. {misfits}") from None


def _voided_items(character: Character, entry: Entry) -> list[str]:
    """Warns of an item that would come back, though the roll that made it no longer does."""
    gone = (c.before for c in entry.changes if c.field == "items" and c.after is None)
    names = {item["roll"]: item["name"] for item in gone if item["roll"]}
    if not names:
        return []
    return [
        f"{character.name}: {names[str(roll.uuid)]} would come back, but its roll was changed."
        for roll in Roll.objects.filter(uuid__in=names)
        if not makes_an_item(roll)
    ]


def _level_rolls(campaign: Campaign, entries: list[Entry]) -> list[Roll]:
    """Of those whose level the entries changed."""
    ids = [e.character_id for e in entries if any(each.field == "level" for each in e.changes)]
    if not ids:
        return []
    return list(campaign.rolls.filter(character__in=ids, check_data__kind=UseKind.LEVEL_ROLL))


def _void_level_rolls(ledger: Ledger, character: Character, rolls: list[Roll]) -> None:
    """A level that is taken back takes its level roll, and that roll's growth, with it."""
    for roll in (each for each in rolls if each.character_id == character.pk):
        for slot in due(roll):
            if slot.field == "level_rolls" and int(slot.key) > character.sheet.level:
                ledger.misfits.append(f"{character.name}: Level {slot.key}’s roll will be voided.")
                void_locked(ledger, roll, "Its level was taken back")
