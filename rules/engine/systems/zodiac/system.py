"""ZODIAC's five stats, and the points that buy them."""

from dataclasses import replace

from rules.engine.building import Attributes
from rules.engine.limits import Problem, overspent
from rules.engine.names import ATTRIBUTE_NAMES
from rules.engine.rulebook import Rulebook
from rules.engine.rulings import Ruling
from rules.engine.sheet import Sheet
from rules.engine.system import System
from rules.engine.terms import Pool

STARTING_STAT = 3
STARTING_POINTS = 25
STARTING_CAP = 15
TECH_PRICE = 50

STATS = Attributes(
    f"Each starts at {STARTING_STAT}. At level 1, spread {STARTING_POINTS} more points with none "
    f"above {STARTING_CAP}. Above level 1, type what the character has."
)


def tech_cost(level: int) -> int:
    return level**2 * TECH_PRICE


class Zodiac(System):
    attributes = {short: ATTRIBUTE_NAMES[short] for short in ("STR", "MAG", "VIT", "SPR", "AGI")}
    lowest_attribute = STARTING_STAT
    contest_rulings = (Ruling.ZODIAC_CONTESTS,)
    gm_sets_stat_points = True
    ruling_packages: tuple[str, ...] = (__package__,)

    def trained_stat_points(self, book: Rulebook, sheet: Sheet) -> int:
        return 0

    def attribute_pool(self, book: Rulebook, sheet: Sheet) -> Pool:
        spent = sum(max(value - STARTING_STAT, 0) for value in sheet.attributes.values())
        budget = STARTING_POINTS + self.trained_stat_points(book, sheet) + sheet.stat_points
        return Pool("attributes", "Stat points", spent, budget)

    def checks_attributes(self, sheet: Sheet) -> bool:
        # The chapter that gives the stat points of later levels is not one that we have.
        return sheet.level == 1 or sheet.stats_counted

    def broken_limits(self, book: Rulebook, sheet: Sheet) -> list[Problem]:
        if not self.checks_attributes(sheet):
            return []
        problems = []
        for name in self.attributes:
            value = sheet.attributes[name]
            if value < STARTING_STAT:
                text = f"{name} is {value}, but every stat starts at {STARTING_STAT}."
                problems.append(Problem(f"low/{name}", text, STARTING_STAT - value))
            elif value > STARTING_CAP and sheet.level == 1:
                text = f"{name} is {value}, but at level 1 no stat passes {STARTING_CAP}."
                problems.append(Problem(f"high/{name}", text, value - STARTING_CAP))
        return problems + overspent([self.attribute_pool(book, sheet)])

    def count_attributes(self, book: Rulebook, sheet: Sheet) -> Sheet:
        return replace(self._paid_for(book, sheet), stats_counted=True)

    def finish(self, book: Rulebook, sheet: Sheet) -> Sheet:
        return replace(self._paid_for(book, sheet), stats_counted=False)

    def _paid_for(self, book: Rulebook, sheet: Sheet) -> Sheet:
        """Counts a veteran's stats as paid for, so that the next points granted can be spent."""
        if self.checks_attributes(sheet):
            return sheet
        shortfall = max(-self.attribute_pool(book, sheet).left, 0)
        return replace(sheet, stat_points=sheet.stat_points + shortfall)
