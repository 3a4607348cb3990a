"""A character's XP, which is the named number of that name, and the next level's price."""

from dataclasses import dataclass

from rules.engine.changes import Change
from rules.engine.levels.formulas import worked_out
from rules.engine.levels.rows import Gives
from rules.engine.numbers import TOP_LEVEL
from rules.engine.rewards import number_named
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet

XP = "XP"


@dataclass(frozen=True)
class Experience:
    name: str
    """The named number that holds it."""
    value: int
    goal: int = 0
    """The price of the next level. 0 if there is no table, no next level, or a `doubt`."""
    doubt: bool = False
    """Whether it was kept by hand, and may be a running total."""

    @property
    def ready(self) -> bool:
        return 0 < self.goal <= self.value


def price_of_leaving(book: Rulebook, sheet: Sheet, level: int) -> int:
    found = worked_out(book, sheet, Gives.XP, level)
    return (found and found.value) or 0


def spent_so_far(book: Rulebook, sheet: Sheet) -> int:
    return sum(price_of_leaving(book, sheet, level) for level in range(1, sheet.level))


def xp_name(book: Rulebook, sheet: Sheet) -> str:
    return number_named(book, sheet, XP)


def xp_of(book: Rulebook, sheet: Sheet) -> int:
    return sheet.numbers.get(xp_name(book, sheet), 0)


def experience(book: Rulebook, sheet: Sheet) -> Experience:
    name = xp_name(book, sheet)
    value = sheet.numbers.get(name, 0)
    if sheet.level >= TOP_LEVEL(book):
        return Experience(name, value)
    # A running total holds at least the price of the last level.
    kept_by_hand = value and not sheet.xp_unspent
    if kept_by_hand and 0 < price_of_leaving(book, sheet, sheet.level - 1) <= value:
        return Experience(name, value, doubt=True)
    return Experience(name, value, price_of_leaving(book, sheet, sheet.level))


def spend(book: Rulebook, sheet: Sheet, amount: int) -> list[Change]:
    """Takes that much XP, and marks the rest as unspent."""
    taken = [Change("numbers", xp_name(book, sheet), -amount)] if amount else []
    return taken + ([] if sheet.xp_unspent else [Change("xp_unspent", before=False, after=True)])
