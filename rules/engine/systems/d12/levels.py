"""Skill Levels and what they cost."""

from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet


def skill_level(sheet: Sheet, ref: str) -> int:
    return sheet.skills.get(ref, 0) + sheet.awards.get(ref, 0) + sheet.carried.get(ref, 0)


def cost(book: Rulebook, level: int) -> int:
    """The points for an SL in all. Past the chart's end, each step costs its last price plus 2."""
    charted, last = len(book.costs), book.costs[-1] if book.costs else -1
    return sum(book.costs[:level]) + sum(last + 2 * n for n in range(1, level - charted + 1))
