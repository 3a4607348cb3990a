"""A character's items in words, and as a printed sheet lists them."""

from rules.compound import line_of
from rules.engine.gear import SLOTS, two_handed
from rules.engine.names import alphabetical
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item, Sheet
from rules.engine.systems import SYSTEMS
from rules.engine.wording import dotted

Row = tuple[str, Item, str]
"""The slot that it is equipped in, if any, an item and its summary."""


def summary(book: Rulebook, item: Item) -> str:
    """What kind of gear it is, and what it gives."""
    slot = SYSTEMS[book.system].slots.get(item.slot, "") if item.slot else ""
    parts = [
        # What a supply does is said beside this, and says more than its class.
        "" if item.action and not item.slot else item.item_class or slot,
        f"tier {item.tier}" if item.tier and item.slot else "",
        "two-handed" * two_handed(book, item),
        item.skill and f"{SYSTEMS[book.system].name(book, item.skill)} {item.rating}",
        line_of(item.bonuses).replace("-", "−"),
        item.abilities and item.abilities + " (not working)" * bool(item.condition),
    ]
    return dotted(*parts)


def in_order(item: Item) -> tuple[object, ...]:
    """Namesakes go by what tells them apart, since PostgreSQL does not keep the order of keys."""
    state = item.ready_day, item.max_charges, item.charges, item.quantity, item.condition
    return alphabetical(item.name), *state, item.note


def belongings(book: Rulebook, sheet: Sheet, day: int) -> list[tuple[str, list[Row]]]:
    held = (item for item in sheet.items.values() if item.in_hand(day))
    items = sorted(held, key=lambda item: (item.off_hand, in_order(item)))
    worn = [
        (label, item, summary(book, item))
        for slot, label in {**SLOTS, **SYSTEMS[book.system].slots}.items()
        for item in items
        if item.equipped and item.slot == slot
    ]
    bag = [("", item, summary(book, item)) for item in items if not (item.equipped and item.slot)]
    return [("Equipped", worn), ("Bag", bag)]
