"""Things as a shop or the stash lists them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from campaigns.models import Offer
from characters.items.inventory import MOST_OF_ONE
from characters.models import Character
from rules.engine.names import alphabetical, fold
from rules.engine.sheet import Item, Sheet
from rules.engine.shopping import Goods, kind_of

MOST_BOXES = 900
"""Django refuses a form of more than 1,000 fields."""


@dataclass(frozen=True, kw_only=True)
class Thing:
    key: str
    item: Item
    most: int
    """How many can be chosen."""
    price: int = 0
    remarks: list[str] = field(default_factory=list)
    shifts: list[tuple[str, str]] = field(default_factory=list)
    """What equipping it would change, each with its tone."""
    typed: str = ""

    @property
    def icon(self) -> str:
        return _ICONS[kind_of(self.item)]


Shelves = dict[str, list[Thing]]
"""By heading."""

_ICONS = {
    Goods.SUPPLIES: "flask-round",
    Goods.WEAPONS: "sword",
    Goods.ARMOUR: "shield",
    Goods.ACCESSORIES: "gem",
}


def for_sale(
    character: Character, sheet: Sheet, offers: Iterable[Offer], typed: Mapping[str, str]
) -> Shelves:
    shelves: Shelves = {kind.capitalize(): [] for kind in Goods}
    owned: dict[str, int] = {}
    for item in sheet.items.values():
        if item.in_hand(character.campaign.day):
            owned[fold(item.name)] = owned.get(fold(item.name), 0) + item.quantity
    for offer in (each for each in offers if each.found):
        item, price, left = offer.item, offer.asking or 0, offer.left
        remarks = {
            "the GM has yet to set its price": not price,
            f"{left} left" if left else "sold out": left is not None,
            f"have {owned.get(fold(item.name))}": fold(item.name) in owned,
            f"{price - sheet.gil:,} short": price > sheet.gil,
        }
        thing = Thing(
            key=str(offer.pk),
            item=item,
            price=price,
            most=0 if not price else MOST_OF_ONE if left is None else left,
            remarks=[text for text, shown in remarks.items() if shown],
            shifts=compared(character, item),
            typed=typed.get(str(offer.pk), ""),
        )
        shelves[kind_of(item).capitalize()].append(thing)
    return {heading: things for heading, things in shelves.items() if things}


def held(
    sheet: Sheet, day: int, typed: Mapping[str, str], pays: Mapping[str, int] | None = None
) -> list[Thing]:
    """What a sheet could part with. `pays` is what a shop gives for each."""
    things = []
    for key, item in sorted(sheet.items.items(), key=lambda p: (alphabetical(p[1].name), p[0])):
        if item.in_hand(day):
            unsold = pays is not None and not pays[key]
            why_not = "equipped" if item.equipped else "no price" if unsold else ""
            thing = Thing(
                key=key,
                item=item,
                price=pays[key] if pays else 0,
                most=0 if why_not else item.quantity,
                remarks=[f"× {item.quantity}", *filter(None, [why_not])],
                typed=typed.get(key, ""),
            )
            things.append(thing)
    return things[:MOST_BOXES]


def compared(character: Character, item: Item) -> list[tuple[str, str]]:
    return []
