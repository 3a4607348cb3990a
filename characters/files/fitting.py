"""Fits an arriving sheet's gear and actions to a rulebook, and says what will not work."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.actions.repertoire import Repertoire
from rules.engine.actions.texts import refuse_mistakes
from rules.engine.equipment import problems, stowed
from rules.engine.errors import Refused
from rules.engine.formulas import name_key
from rules.engine.gear import class_of, weapons
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item, Sheet, Slot
from rules.engine.statistics import bonus_names


def with_lawful_gear(book: Rulebook, sheet: Sheet, remarks: list[str]) -> Sheet:
    """What cannot be equipped beside the gear before it goes in the bag. Weapons come first."""
    wanted = [(key, item) for key, item in sheet.items.items() if item.equipped]
    worn: dict[str, Item] = {}
    for key, item in sorted(wanted, key=lambda p: (p[1].slot != Slot.WEAPON, p[1].off_hand)):
        if found := problems(book, replace(sheet, items=worn | {key: item})):
            remarks.append(f"{found[0]} So {item.name} is in the bag, and adds nothing.")
        else:
            worn[key] = item
    return replace(sheet, items={k: worn.get(k) or stowed(i) for k, i in sheet.items.items()})


def idle_parts(book: Rulebook, sheet: Sheet, day: int) -> Iterator[str]:
    """A sentence for each bonus, weapon and action that is kept but cannot be used here."""
    known = bonus_names(book)
    for item in sheet.items.values():
        for name in (name for name in item.bonuses if name_key(name) not in known):
            yield f"{item.name} has a bonus to {name}, which is no statistic or attribute here."
    for item in weapons(sheet).values() if book.weapon_classes else ():
        if not class_of(book, item):
            yield f"{item.name} has none of these rules’ weapon classes. Choose one under Items."
    for offer in Repertoire(book, sheet, day).offers.values():
        try:
            refuse_mistakes(book, sheet, offer.action)
        except Refused as refusal:
            yield f"{offer.action.name} cannot be rolled until it is edited. {refusal}"
