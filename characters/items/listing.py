"""Items as the page lists them: in their slots, in the bag and in the catalogue."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from characters.sheet.action_rows import ActionRow, amount_of
from characters.sheet.belongings import summary
from rules.engine.catalogue import Ware
from rules.engine.equipment import Comparison, Fitting, places
from rules.engine.names import alphabetical, fold, matches
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item, Sheet, Slot
from rules.engine.systems import SYSTEMS
from rules.engine.wording import dotted

ICONS = {
    Slot.WEAPON: "sword",
    Slot.SHIELD: "shield",
    Slot.BODY: "shirt",
    Slot.HEAD: "hard-hat",
    Slot.HANDS: "hand",
    Slot.ACCESSORY: "gem",
}


@dataclass(frozen=True)
class Row:
    key: str
    item: Item
    summary: str = ""
    truth: str = ""
    """What only the GM knows of it."""
    comparison: Comparison | None = None
    action: ActionRow | None = None

    @property
    def icon(self) -> str:
        return ICONS[self.item.slot] if self.item.slot else ""


@dataclass(frozen=True)
class Place:
    """A slot, and what is in it."""

    label: str
    icon: str
    key: str = ""
    item: Item | None = None
    borrowed: bool = False
    """Whether it is the second hand on a two-handed weapon."""


def slots(book: Rulebook, sheet: Sheet) -> list[Place]:
    """A slot that holds more than it may is listed once for each."""
    filled, found = places(book, sheet), []
    for slot, label in SYSTEMS[book.system].slots.items():
        for key in filled[slot]:
            item = sheet.items[key]
            borrowed = key in filled[Slot.WEAPON] and slot is not Slot.WEAPON
            name = label if borrowed or item.slot == slot else "Off hand"
            found.append(Place(name, ICONS[item.slot or slot], key, item, borrowed))
        if not filled[slot]:
            found.append(Place(label, ICONS[slot]))
    return found


def comparisons(book: Rulebook, sheet: Sheet) -> dict[str, Comparison]:
    """By key, what equipping each piece of gear in the bag would change."""
    spare = {key: item for key, item in sheet.items.items() if item.slot and not item.equipped}
    if not spare:
        return {}
    fitting = Fitting(book, sheet)
    return {key: fitting.on(item) for key, item in spare.items()}


def inert(book: Rulebook, sheet: Sheet) -> set[str]:
    """The keys of the items that do nothing alone, such as materials and unfinished work."""
    held = {fold(item.name) for item in sheet.items.values()}
    wares = (ware for ware in book.wares.values() if fold(ware.name) in held)
    names = {fold(ware.name) for ware in wares if not (ware.abilities or ware.item().action)}
    return {
        key
        for key, item in sheet.items.items()
        # What a roll makes has a key of that roll's. A supply that it leaves has not.
        if (fold(item.name) in names or not key.startswith(item.roll))
        and not (item.slot or item.max_charges)
    }


def summaries(book: Rulebook, bag: Mapping[str, Item]) -> dict[str, str]:
    """By key. Piles with one name also say what keeps them apart."""
    unsaid = {key: _unsaid(item) for key, item in bag.items()}
    namesakes = defaultdict(set)
    for key, item in bag.items():
        namesakes[fold(item.name)].add(unsaid[key])
    found = {}
    for key, item in bag.items():
        facts = zip(unsaid[key], *namesakes[fold(item.name)], strict=True)
        found[key] = dotted(summary(book, item), *(each[0] for each in facts if len(set(each)) > 1))
    return found


def _unsaid(item: Item) -> tuple[str, ...]:
    """What a row otherwise leaves out."""
    return (
        item.item_class if item.action and not item.slot else "",
        f"tier {item.tier}" if item.tier and not item.slot else "",
        f"shop price {item.price} G" if item.price else "no shop price",
        f"recharge {item.recharge_cost} G" if item.max_charges else "",
    )


def on_a_shelf(book: Rulebook, item: Item) -> str:
    """What gear gives, or what a supply does, for someone who does not have it in hand."""
    return amount_of(item.action) if item.action and not item.slot else summary(book, item)


def search(book: Rulebook, query: str) -> list[Ware]:
    """By name, class or slot. Those that have it in their name come first."""
    labels = SYSTEMS[book.system].slots

    def words(ware: Ware) -> str:
        return f"{ware.name} {ware.item_class} {labels.get(ware.slot, '') if ware.slot else ''}"

    found = (w for w in book.wares.values() if not w.retired and matches(query, words(w)))
    return sorted(found, key=lambda w: (not matches(query, w.name), w.tier, alphabetical(w.name)))
