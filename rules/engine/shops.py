"""What shops stock, ask and pay, and the roll that finds what they do not show."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from enum import StrEnum

from rules.engine.catalogue import Ware
from rules.engine.checks import Basis, Check, Verdict
from rules.engine.numbers import Number
from rules.engine.odds import Outcome
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import HIGHEST_AMOUNT, Item, Slot
from rules.engine.terms import Rating

SELLING = Number("selling_percent", "Selling pays", "Shops", 0, 100, "Per cent of an item’s price")
QUALITY_BASE = Number(
    "quality_base", "Lowest Quality Rating advised", "Shops", 1, 100, "Before the party’s level"
)
QUALITY_DROP = Number(
    "quality_drop", "It falls by", "Shops", 0, 1000, "Hundredths, for each level of the average"
)

AVAILABILITY_DIE = 100


class Goods(StrEnum):
    """The kinds of thing that a shop can deal in."""

    SUPPLIES = "supplies"
    WEAPONS = "weapons"
    ARMOUR = "armour"
    ACCESSORIES = "accessories"


def kind_of(thing: Item | Ware) -> Goods:
    kinds = {"": Goods.SUPPLIES, Slot.WEAPON: Goods.WEAPONS, Slot.ACCESSORY: Goods.ACCESSORIES}
    return kinds.get(thing.slot, Goods.ARMOUR)


def obtainable(book: Rulebook, kinds: Collection[str], quality: int = 1) -> list[Ware]:
    """The wares of these kinds that have a price, and at least that Availability."""
    sold = (ware for ware in book.wares.values() if ware.price and not ware.retired)
    return [ware for ware in sold if kind_of(ware) in kinds and ware.availability >= quality]


def advised_quality(book: Rulebook, levels: Sequence[int]) -> int | None:
    """The lowest Quality Rating for a party, if the rulebook advises one."""
    if not levels or QUALITY_BASE.key not in book.numbers:
        return None
    return max(QUALITY_BASE(book) - QUALITY_DROP(book) * sum(levels) // (100 * len(levels)), 1)


def marked_up(price: int, percent: int) -> int:
    return min(max(price * (100 + percent) // 100, 1), HIGHEST_AMOUNT)


def selling_price(book: Rulebook, price: int) -> int:
    return price * SELLING(book) // 100


def as_bought(book: Rulebook, item: Item, paid: int) -> Item:
    """A bargain that would sell for more than it cost is worth what was paid for it."""
    return replace(item, price=paid) if selling_price(book, item.price) > paid else item


def availability_roll(book: Rulebook, ware: Ware, die: int) -> tuple[Check, Verdict]:
    """A flat roll, with no Critical, Botch or modifier, in any system."""
    check = Check(
        system=book.system,
        skill="",
        name="Availability",
        subject=ware.name,
        basis=Basis(Rating.of()),
        dice=(AVAILABILITY_DIE,),
        tested=False,
    )
    outcome = Outcome.SUCCESS if die <= ware.availability else Outcome.FAILURE
    working = f"rolled {die}, and needed {ware.availability} or less"
    return check, Verdict(outcome=outcome, headline=outcome.capitalize(), working=working)
