"""Items: adding, editing, using, recharging, discarding and giving them, and giving gil."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any
from uuid import UUID, uuid4

from characters.ledger.ledger import Ledger
from characters.ledger.locking import characters_in, locked_character
from characters.models import Character, Roll
from characters.models.campaign import User
from characters.sheet.edits import Edit
from rules.compound import line_of
from rules.engine.changes import Change, apply
from rules.engine.equipment import new_problems, stowed
from rules.engine.errors import Refused
from rules.engine.gear import owns_weapon
from rules.engine.names import fold, tidy
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item, Sheet

MOST_ITEMS = 1000
MOST_OF_ONE = 9999
GEAR_PARTS = ("slot", "item_class", "tier", "bonuses", "abilities", "condition", "price")
PARTS = ("name", "quantity", "note", *GEAR_PARTS)
"""Those of an item that are typed in."""


class Overtaken(Refused):
    """A part of an item has changed since its form was shown."""

    def __init__(self, part: str, now: str) -> None:
        super().__init__(f"This has since been changed to “{now}”. Save again to replace it.", part)
        self.now = now


def swap(key: str, before: Item | None, after: Item | None) -> Change:
    return Change(
        "items",
        key,
        before=asdict(before) if before else None,
        after=asdict(after) if after else None,
    )


def held(sheet: Sheet, key: str, day: int) -> Item:
    item = sheet.items.get(key)
    if item is None or item.failed:
        raise Refused("That item is no longer on the sheet.")
    if item.ready_day > day:
        raise Refused(f"{item.name} is not ready until day {item.ready_day}.")
    return item


def fewer(key: str, item: Item, by: int) -> Change:
    if by > item.quantity:
        raise Refused(f"There is only {item.quantity} of {item.name}.", "amount")
    left = item.quantity - by
    return swap(key, item, replace(item, quantity=left) if left else None)


def add(item: Item, key: str = "") -> Edit:
    """It arrives unequipped, and joins a pile of the same. What a roll made keeps to itself."""
    item = stowed(item)

    def changes(sheet: Sheet) -> list[Change]:
        for pile_key, pile in () if item.roll or item.max_charges else sheet.items.items():
            same = replace(pile, name=item.name, quantity=item.quantity) == item
            if same and fold(pile.name) == fold(item.name):
                if pile.quantity + item.quantity > MOST_OF_ONE:
                    raise Refused(f"A sheet holds at most {MOST_OF_ONE} of one item.", "quantity")
                return [swap(pile_key, pile, replace(pile, quantity=pile.quantity + item.quantity))]
        if len(sheet.items) >= MOST_ITEMS:
            raise Refused(f"A sheet holds at most {MOST_ITEMS} kinds of item.")
        return [swap(key if key and key not in sheet.items else str(uuid4()), None, item)]

    return changes


def take(sheet: Sheet, key: str, amount: int, day: int) -> tuple[Item, list[Change]]:
    """Some of a pile, unequipped and ready to `add` elsewhere, and the changes that remove them."""
    item = held(sheet, key, day)
    changes = [fewer(key, item, amount)]
    after, _ = apply(sheet, changes)
    if sheet.evade_bonus and owns_weapon(sheet) and not owns_weapon(after) and sheet.guard_equipped:
        # With no weapon listed, Weapon Guard goes back to reading this.
        changes.append(Change("guard_equipped", before=True, after=False))
    return replace(stowed(item), quantity=amount), changes


def lasting(items: Mapping[str, Item]) -> set[str]:
    """The keys of the items that were made to be kept, such as a forged sword."""
    made = [item.roll for item in items.values() if item.roll]
    rolls = Roll.objects.filter(uuid__in=made) if made else ()
    return items.keys() & {
        k for roll in rolls if not roll.unreadable for k in roll.prepared.lasting
    }


def use(key: str, day: int) -> Edit:
    def changes(sheet: Sheet) -> list[Change]:
        item = held(sheet, key, day)
        if lasting({key: item}) or (item.slot and not item.max_charges):
            raise Refused(f"{item.name} is not used up. Discard it if it is gone.")
        if not item.max_charges:
            return [fewer(key, item, 1)]
        if not item.charges:
            raise Refused(f"{item.name} has no charges left.")
        return [swap(key, item, replace(item, charges=item.charges - 1))]

    return changes


def recharge(key: str, day: int) -> Edit:
    def changes(sheet: Sheet) -> list[Change]:
        item = held(sheet, key, day)
        if item.charges == item.max_charges:
            raise Refused(f"{item.name} is fully charged.")
        if item.recharge_cost > sheet.gil:
            raise Refused(
                f"A recharge costs {item.recharge_cost} G, and there is only {sheet.gil} G."
            )
        full = replace(item, charges=item.max_charges)
        return [Change("gil", amount=-item.recharge_cost), swap(key, item, full)]

    return changes


def discard(key: str, day: int) -> Edit:
    return lambda sheet: take(sheet, key, held(sheet, key, day).quantity, day)[1]


def _boxed(value: Any) -> str:
    return line_of(value) if isinstance(value, Mapping) else tidy(str(value or ""))


def editable(item: Item) -> dict[str, str]:
    """What can be typed over, as its box would hold it."""
    return {part: _boxed(getattr(item, part)) for part in PARTS}


def amend(
    book: Rulebook, key: str, day: int, seen: Mapping[str, str], typed: Mapping[str, Any]
) -> Edit:
    """Changes the parts that differ from what was `seen`, unless someone else has changed them.

    Gear that can no longer stay where it is equipped is unequipped.
    """

    def changes(sheet: Sheet) -> list[Change]:
        item = held(sheet, key, day)
        now = editable(item)
        edited = {part: typed[part] for part in now if _boxed(typed[part]) != seen[part]}
        for part, value in edited.items():
            if now[part] not in (seen[part], _boxed(value)):
                raise Overtaken(part, now[part])
        after = replace(item, **edited)
        trial = replace(sheet, items={**sheet.items, key: replace(after, name=item.name)})
        if after.slot != item.slot or new_problems(book, sheet, trial):
            after = stowed(after)
        return [swap(key, item, after)]

    return changes


def give(actor: User, giver: Character, to: UUID, amount: int, item_key: str = "") -> None:
    """Gives `amount` of an item or, without one, that much gil."""
    with locked_character(actor, giver) as giver:
        ledger = Ledger(actor)
        taker = next(iter(characters_in(giver.campaign, [to])), None)
        if taker is None or taker.npc or taker.pk == giver.pk:
            raise Refused("Choose someone else in the party.", "to")
        if item_key:
            item, out = take(giver.sheet, item_key, amount, giver.campaign.day)
            into = list(add(item, item_key)(taker.sheet))
        elif amount > giver.sheet.gil:
            raise Refused(f"There is only {giver.sheet.gil} G.", "amount")
        else:
            out, into = [Change("gil", amount=-amount)], [Change("gil", amount=amount)]
        ledger.write(giver, out, f"Given to {giver.campaign.label(taker)}")
        ledger.write(taker, into, "A gift" if giver.npc else f"A gift from {giver.public_name}")
        if ledger.misfits:
            raise Refused(ledger.misfits[0])
        ledger.close()
