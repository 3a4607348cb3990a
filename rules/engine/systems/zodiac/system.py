"""ZODIAC's five stats, and the points that buy them."""

from dataclasses import replace

from rules.engine.build_steps import Attributes
from rules.engine.limits import Problem, overspent
from rules.engine.names import ATTRIBUTE_NAMES
from rules.engine.numbers import Number
from rules.engine.rulebook import Rulebook
from rules.engine.rulings import Ruling
from rules.engine.sheet import Sheet, Slot
from rules.engine.system import System
from rules.engine.systems.zodiac import turns
from rules.engine.systems.zodiac.attacks import ZodiacCombat
from rules.engine.terms import Pool

STARTING_STAT = Number("starting_stat", "Every stat starts at", "Stats", 1, 99, "Before any points")
STAT_POINTS = Number("starting_stat_points", "Stat points", "Stats", 0, 500, "To spread at level 1")
STAT_CAP = Number(
    "starting_stat_cap", "Highest stat", "Stats", 1, 255, "At level 1", at_least=STARTING_STAT
)
TECH_PRICE = Number(
    "tech_price", "Tech price", "Crafting", 0, 100_000, "Gil for an item, times its level squared"
)
LESSENED = Number(
    "lessened_damage_percent", "Lessened damage", "Skills", 0, 100, "Percent taken after a pass"
)

STATS = Attributes(
    "Each starts at {starting_stat}. At level 1, spread {starting_stat_points} more points with "
    "none above {starting_stat_cap}. Above level 1, type what the character has."
)


class Zodiac(System):
    attributes = {short: ATTRIBUTE_NAMES[short] for short in ("STR", "MAG", "VIT", "SPR", "AGI")}
    lowest_attribute = STARTING_STAT.lowest
    numbers: tuple[Number, ...] = (
        *System.numbers,
        STARTING_STAT,
        STAT_POINTS,
        STAT_CAP,
        TECH_PRICE,
        LESSENED,
        *turns.NUMBERS,
    )
    contest_rulings = (Ruling.ZODIAC_CONTESTS,)
    combat = ZodiacCombat()
    turn_order = turns.SpeedPoints()
    gm_sets_stat_points = True
    slots = {Slot.WEAPON: "Weapon", Slot.BODY: "Armor", Slot.SHIELD: "Guard"}
    ruling_packages: tuple[str, ...] = (__package__,)

    def starting_score(self, book: Rulebook, attribute: str) -> int:
        own = attribute in self.attributes
        return STARTING_STAT(book) if own else super().starting_score(book, attribute)

    def trained_stat_points(self, book: Rulebook, sheet: Sheet) -> int:
        return 0

    def attribute_pool(self, book: Rulebook, sheet: Sheet) -> Pool:
        spent = sum(
            max(book.score(sheet, name) - self.starting_score(book, name), 0)
            for name in (*self.attributes, *book.attributes)
        )
        budget = STAT_POINTS(book) + self.trained_stat_points(book, sheet) + sheet.stat_points
        return Pool("attributes", "Stat points", spent, budget)

    def checks_attributes(self, sheet: Sheet) -> bool:
        # The chapter that gives the stat points of later levels is not one that we have.
        return sheet.level == 1 or sheet.stats_counted

    def broken_limits(self, book: Rulebook, sheet: Sheet) -> list[Problem]:
        problems, cap = super().broken_limits(book, sheet), STAT_CAP(book)
        if not self.checks_attributes(sheet):
            return problems
        for name in self.attributes_in(book):
            value, start = book.score(sheet, name), self.starting_score(book, name)
            # An added attribute may start above the cap.
            highest = max(cap, start)
            if value < start:
                which = "every stat" if name in self.attributes else "it"
                text = f"{name} is {value}, but {which} starts at {start}."
                problems.append(Problem(f"low/{name}", text, start - value))
            elif value > highest and sheet.level == 1:
                text = f"{name} is {value}, but at level 1 no stat passes {highest}."
                problems.append(Problem(f"high/{name}", text, value - highest))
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
