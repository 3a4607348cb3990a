"""What a character has equipped, and what it adds."""

from rules.engine.catalogue import WeaponClass
from rules.engine.formulas import name_key
from rules.engine.names import find
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item, Sheet, Slot
from rules.engine.terms import Term


def equipped(sheet: Sheet) -> dict[str, Item]:
    return {key: item for key, item in sheet.items.items() if item.equipped}


def class_of(book: Rulebook, item: Item) -> WeaponClass | None:
    return book.weapon_classes.get(find(book.weapon_classes, item.item_class) or "")


def weapons(sheet: Sheet) -> dict[str, Item]:
    """Those that are equipped, by their keys."""
    return {key: item for key, item in equipped(sheet).items() if item.slot == Slot.WEAPON}


def gear_terms(sheet: Sheet, name: str) -> list[Term]:
    """What each equipped item adds to a statistic or an attribute."""
    return [
        Term(item.name, amount)
        for item in equipped(sheet).values()
        for to, amount in item.bonuses.items()
        if name_key(to) == name_key(name)
    ]
