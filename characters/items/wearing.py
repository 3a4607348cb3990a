"""Equipping and unequipping, as edits. One of a pile is equipped, and later rejoins it."""

from dataclasses import replace

from characters.items import inventory
from characters.sheet.edits import Edit
from rules.engine import equipment
from rules.engine.changes import Change, apply, diff
from rules.engine.errors import Refused
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item, Sheet


def equip(book: Rulebook, key: str, day: int, *, off_hand: bool = False) -> Edit:
    def changes(sheet: Sheet) -> list[Change]:
        item = inventory.held(sheet, key, day)
        if item.equipped:
            raise Refused(f"{item.name} is equipped already.")
        # The one that is equipped keeps the key, so a second tap finds it equipped.
        one = replace(sheet, items={**sheet.items, key: replace(item, quantity=1)})
        after = equipment.equip(book, one, key, off_hand=off_hand)
        if item.quantity > 1:
            after = _with(after, replace(item, quantity=item.quantity - 1))
        for other, each in sorted(after.items.items()):
            if other in sheet.items and sheet.items[other].equipped and not each.equipped:
                after = _stow(after, other)
        return diff(sheet, after)

    return changes


def unequip(key: str, day: int) -> Edit:
    def changes(sheet: Sheet) -> list[Change]:
        item = inventory.held(sheet, key, day)
        if not item.equipped:
            raise Refused(f"{item.name} is not equipped.")
        return diff(sheet, _stow(sheet, key))

    return changes


def _with(sheet: Sheet, item: Item, key: str = "") -> Sheet:
    return apply(sheet, inventory.add(item, key)(sheet))[0]


def _stow(sheet: Sheet, key: str) -> Sheet:
    others = {other: item for other, item in sheet.items.items() if other != key}
    return _with(replace(sheet, items=others), sheet.items[key], key)
