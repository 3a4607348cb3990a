"""What a character has equipped, and what it adds."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.catalogue import WeaponClass
from rules.engine.formulas import name_key
from rules.engine.names import ATTRIBUTE_NAMES, find
from rules.engine.remembered import remembered
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item, Sheet, Slot
from rules.engine.terms import Rating, Term, total
from rules.engine.wording import signed

SLOTS: Mapping[Slot, str] = {slot: slot.capitalize() for slot in Slot}


def equipped(sheet: Sheet) -> dict[str, Item]:
    """By their keys, with the main weapon before the other. A Broken item does not count."""
    worn = [(k, i) for k, i in sheet.items.items() if i.equipped and i.condition != "broken"]
    # PostgreSQL keeps no order of keys, and a sum should read the same everywhere.
    return dict(sorted(worn, key=lambda pair: (pair[1].off_hand, pair[1].name, pair[0])))


def class_of(book: Rulebook, item: Item) -> WeaponClass | None:
    return book.weapon_classes.get(find(book.weapon_classes, item.item_class) or "")


def two_handed(book: Rulebook, item: Item) -> bool:
    kind = class_of(book, item) if item.slot == Slot.WEAPON else None
    return kind is not None and kind.hands > 1


def weapons(sheet: Sheet) -> dict[str, Item]:
    """Those that are equipped, by their keys. The first is the main one."""
    return {key: item for key, item in equipped(sheet).items() if item.slot == Slot.WEAPON}


def owns_weapon(sheet: Sheet) -> bool:
    return any(item.slot == Slot.WEAPON and not item.failed for item in sheet.items.values())


def wielding(sheet: Sheet, key: str) -> Sheet:
    """With this weapon as the main one, so that ACC is that of its attack."""
    hands = {k: replace(item, off_hand=k != key) for k, item in weapons(sheet).items()}
    return replace(sheet, items={**sheet.items, **hands})


def bonus_of(item: Item, *names: str) -> int:
    """What it adds to the statistic or attribute that goes by these names."""
    keys = set(map(name_key, names))
    return sum(amount for name, amount in item.bonuses.items() if name_key(name) in keys)


def gear_terms(sheet: Sheet, *names: str) -> list[Term]:
    """What each equipped item adds to the statistic or attribute that goes by these names."""
    terms = (Term(item.name, bonus_of(item, *names)) for item in equipped(sheet).values())
    return [term for term in terms if term.amount]


@remembered
def geared_score(book: Rulebook, sheet: Sheet, short: str, cap: int | None = None) -> Rating:
    """An attribute as it counts in play. Gear takes it neither below 1 nor past the `cap`."""
    own, added = book.score(sheet, short), book.attributes.get(short)
    full = added.name if added else ATTRIBUTE_NAMES.get(short, short)
    terms = [Term(short, own), *gear_terms(sheet, short, full)]
    if cap is not None and total(terms) > max(own, cap):
        terms.append(Term(f"Capped at {cap}", max(own, cap) - total(terms)))
    elif total(terms) < min(own, 1):
        terms.append(Term("At least 1", 1 - total(terms)))
    return Rating.of(*terms)


def with_gear(score: Rating) -> str:
    """What gear adds to an attribute, for the end of a label."""
    parts = ", ".join(f"{term.label} {signed(term.amount)}" for term in score.terms[1:])
    return parts and f", with {parts}"
