"""How much a check makes its skill grow."""

from rules.engine.checks import Check, Growth
from rules.engine.numbers import Number
from rules.engine.rulebook import Rulebook

MARGIN = Number("growth_margin", "Margin for growth", "Growth", 0, 200, "Pass by more than this")
POINTS = Number("growth_points", "Growth", "Growth", 0, 20, "Points for that margin")
GREAT_MARGIN = Number(
    "great_growth_margin",
    "Margin for great growth",
    "Growth",
    1,
    200,
    "Pass by more than this",
    above=MARGIN,
)
GREAT_POINTS = Number(
    "great_growth_points",
    "Great growth",
    "Growth",
    0,
    20,
    "Points for that margin",
    at_least=POINTS,
)
NATURAL = Number(
    "natural_growth_die", "Lucky die", "Growth", 1, 100, "A pass with a natural roll up to this"
)
NATURAL_POINTS = Number(
    "natural_growth_points", "Growth for a lucky die", "Growth", 0, 20, "If the margin gives less"
)
LEVEL_BONUS = Number("level_roll_bonus", "Level roll bonus", "Growth", 0, 20, "Added, pass or fail")
EASY = Number("alchemy_easy_penalty", "An Easy brew", "Alchemy’s growth", 0, 20, "Points less")
DIFFICULT = Number(
    "alchemy_difficult_bonus", "A Difficult brew", "Alchemy’s growth", 0, 20, "Points more"
)
VERY_DIFFICULT = Number(
    "alchemy_very_difficult_bonus",
    "A Very Difficult brew",
    "Alchemy’s growth",
    0,
    20,
    "Points more",
    at_least=DIFFICULT,
)
NUMBERS = (
    MARGIN,
    POINTS,
    GREAT_MARGIN,
    GREAT_POINTS,
    NATURAL,
    NATURAL_POINTS,
    LEVEL_BONUS,
    EASY,
    DIFFICULT,
    VERY_DIFFICULT,
)
STEPS = {"very-easy": -101, "easy": -101, "difficult": 101, "very-difficult": 101}
"""The ladder's steps that Alchemy follows. One that a rulebook lacks is beyond the scale."""


def ladder_steps(book: Rulebook) -> dict[str, int]:
    return {
        f"{key}_step": book.bands[key].number if key in book.bands else beyond
        for key, beyond in STEPS.items()
    }


def most_growth(book: Rulebook) -> int:
    return max(POINTS(book), GREAT_POINTS(book), NATURAL_POINTS(book))


def is_lucky(check: Check, die: int) -> bool:
    return check.growth is not Growth.NONE and die <= check.numbers[NATURAL.key]


def earned(check: Check, die: int, margin: int) -> int:
    """By a pass."""
    if check.growth is Growth.NONE:
        return 0
    numbers = check.numbers
    reached = {
        POINTS: margin > numbers[MARGIN.key],
        GREAT_POINTS: margin > numbers[GREAT_MARGIN.key],
        NATURAL_POINTS: is_lucky(check, die),
    }
    points = max((numbers[each.key] for each, met in reached.items() if met), default=0)
    if check.growth is not Growth.ALCHEMY or check.difficulty is None:
        return points
    modifier = check.difficulty.number
    if modifier <= numbers["very-easy_step"]:
        return 0
    if modifier >= numbers["very-difficult_step"]:
        return points + numbers[VERY_DIFFICULT.key]
    if modifier >= numbers["difficult_step"]:
        return points + numbers[DIFFICULT.key]
    if modifier < 0 or modifier <= numbers["easy_step"]:
        return max(points - numbers[EASY.key], 0)
    return points
