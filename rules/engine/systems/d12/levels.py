"""Skill Levels and what they cost."""

from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.systems.d12.numbers import PRICE_RISE


def skill_level(sheet: Sheet, ref: str) -> int:
    return sheet.skills.get(ref, 0) + sheet.awards.get(ref, 0) + sheet.carried.get(ref, 0)


def cost(book: Rulebook, level: int) -> int:
    """The points for an SL in all. Past the chart's end, the price of a step goes on rising."""
    charted, rise = len(book.costs), PRICE_RISE(book)
    last = book.costs[-1] if book.costs else 1 - rise
    return sum(book.costs[:level]) + sum(last + rise * n for n in range(1, level - charted + 1))
