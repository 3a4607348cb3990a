"""Things as a shop or the stash lists them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from campaigns.models import Offer
from characters.items.inventory import MOST_OF_ONE
from characters.items.listing import Row, on_a_shelf
from characters.models.campaign import Campaign
from rules.engine.equipment import Fitting
from rules.engine.names import alphabetical, fold, matches
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item, Sheet
from rules.engine.shops import Goods, kind_of

PAGE = 50
"""A longer list has pages, and a shop's has a search too."""


@dataclass(frozen=True, kw_only=True)
class Thing(Row):
    most: int
    """How many can be chosen."""
    price: int
    remarks: list[str]
    typed: str


def on_show(book: Rulebook, offers: Iterable[Offer], words: str) -> list[Offer]:
    """Those with the words in their name, class or kind.

    Each kind is in the catalogue's order, after whatever the catalogue lacks.
    """
    places = {fold(ware.name): place for place, ware in enumerate(book.wares.values())}
    kinds = list(Goods)

    def wanted(item: Item) -> bool:
        return matches(words, f"{item.name} {item.item_class} {kind_of(item)}")

    return sorted(
        (offer for offer in offers if offer.found and wanted(offer.item)),
        key=lambda offer: (kinds.index(kind_of(offer.item)), places.get(fold(offer.item.name), -1)),
    )


def for_sale(
    campaign: Campaign, sheet: Sheet, offers: Iterable[Offer], typed: Mapping[str, str]
) -> dict[str, list[Thing]]:
    """By heading, as the buyer with this sheet sees them."""
    shelves: dict[str, list[Thing]] = {kind.capitalize(): [] for kind in Goods}
    owned: Counter[str] = Counter()
    for item in sheet.items.values():
        owned[fold(item.name)] += item.quantity * item.in_hand(campaign.day)
    fitting = Fitting(campaign.book, sheet)
    for offer in offers:
        item, price, left = offer.item, offer.asking or 0, offer.left
        remarks = {
            "the GM has yet to set its price": not price,
            f"{left} left" if left else "sold out": left is not None,
            f"have {owned[fold(item.name)]}": owned[fold(item.name)],
            f"{price - sheet.gil:,} short": price > sheet.gil,
        }
        thing = Thing(
            str(offer.pk),
            item,
            on_a_shelf(campaign.book, item),
            comparison=fitting.on(item) if item.slot else None,
            price=price,
            most=0 if not price else MOST_OF_ONE if left is None else left,
            remarks=[text for text, shown in remarks.items() if shown],
            typed=typed.get(str(offer.pk), ""),
        )
        shelves[kind_of(item).capitalize()].append(thing)
    return {heading: things for heading, things in shelves.items() if things}


def in_hand(campaign: Campaign, sheet: Sheet) -> list[tuple[str, Item]]:
    """What a sheet could part with, by name, each with its key."""
    found = (pair for pair in sheet.items.items() if pair[1].in_hand(campaign.day))
    return sorted(found, key=lambda pair: (alphabetical(pair[1].name), pair[0]))


def held(
    book: Rulebook,
    items: Iterable[tuple[str, Item]],
    typed: Mapping[str, str],
    pays: Mapping[str, int] | None = None,
) -> list[Thing]:
    """`pays` is what a shop gives for each."""
    things = []
    for key, item in items:
        unsold = pays is not None and not pays[key]
        why_not = "equipped" if item.equipped else "no price" if unsold else ""
        thing = Thing(
            key,
            item,
            on_a_shelf(book, item),
            price=pays[key] if pays else 0,
            most=0 if why_not else item.quantity,
            remarks=[f"× {item.quantity}", *filter(None, [why_not])],
            typed=typed.get(key, ""),
        )
        things.append(thing)
    return things
