"""FFRPG's points, and the limits on a build."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import Alteration, effects, effects_on
from rules.engine.limits import Problem, overspent
from rules.engine.names import ATTRIBUTE_NAMES, key_of, name_of
from rules.engine.numbers import Number
from rules.engine.rulebook import Race, Rulebook, Skill
from rules.engine.sheet import Sheet
from rules.engine.systems.ffrpg.ratings import ATTRIBUTE_CAP, free_rating, owned_ratings
from rules.engine.systems.ffrpg.traits import favoured
from rules.engine.terms import Pool
from rules.engine.wording import listed

_ATTRIBUTES, _POINTS, _LIMITS = "Attributes", "Skill points", "Limits on a skill"
ATTRIBUTE_POINTS = Number("attribute_points", "Attribute points at level 1", _ATTRIBUTES, 6, 600)
ATTRIBUTES_PER_LEVEL = Number(
    "attribute_points_per_level", "Attribute points for each level", _ATTRIBUTES, 0, 30
)
GENERAL_PER_LEVEL = Number(
    "points_per_level", "Skill points for each level", _POINTS, 0, 200, "The job sets level 1’s."
)
LORE_POINTS = Number("lore_points", "Lore and Language points at level 1", _POINTS, 0, 2000)
LORE_PER_LEVEL = Number(
    "lore_points_per_level", "Lore and Language points for each level", _POINTS, 0, 200
)
AFFINITY_PRICE = Number(
    "affinity_price_percent",
    "Price in a favoured category",
    _POINTS,
    0,
    100,
    "% of the usual price, with an Affinity or Aptitude.",
)
AMBIDEXTROUS_PRICE = Number(
    "ambidextrous_price_percent", "Price if Ambidextrous", _POINTS, 0, 100, "% of the usual price."
)
LOWEST_RATING = Number("lowest_rating", "Lowest bought Rating", _LIMITS, 1, 100)
STARTING_CAP = Number("starting_rating_cap", "Highest Rating at level 1", _LIMITS, 1, 200)
CAP_PER_LEVEL = Number("rating_cap_per_level", "Each level raises that by", _LIMITS, 0, 50)
HIGHEST_RATING = Number("rating_cap", "Highest Rating at any level", _LIMITS, 1, 200)
NUMBERS = (
    ATTRIBUTE_POINTS,
    ATTRIBUTES_PER_LEVEL,
    ATTRIBUTE_CAP,
    GENERAL_PER_LEVEL,
    LORE_POINTS,
    LORE_PER_LEVEL,
    AFFINITY_PRICE,
    AMBIDEXTROUS_PRICE,
    LOWEST_RATING,
    STARTING_CAP,
    CAP_PER_LEVEL,
    HIGHEST_RATING,
)


def rating_cap(book: Rulebook, level: int) -> int:
    return min(STARTING_CAP(book) + CAP_PER_LEVEL(book) * (level - 1), HIGHEST_RATING(book))


def lowest_rating(book: Rulebook) -> int:
    """Never above the cap, which would leave no rating to buy."""
    return min(LOWEST_RATING(book), rating_cap(book, 1))


def price(book: Rulebook, skill: Skill, sheet: Sheet) -> Fraction:
    """The price of one rating point. Only the better of two discounts counts."""
    percents = [100]
    if skill.affinity_discount and skill.category in favoured(book, sheet):
        percents.append(AFFINITY_PRICE(book))
    if skill.ambidextrous_discount and effects(book, sheet, Changes.AMBIDEXTROUS):
        percents.append(AMBIDEXTROUS_PRICE(book))
    dearer = sum(effect.amount for effect in surcharges(book, skill, sheet))
    return Fraction(skill.point_cost * min(percents) * max(100 + dearer, 0), 100 * 100)


def surcharges(book: Rulebook, skill: Skill, sheet: Sheet) -> list[Alteration]:
    category = book.categories.get(skill.category)
    return effects_on(book, sheet, Changes.SKILL_PRICE, category) if category else []


def cost(book: Rulebook, skill: Skill, sheet: Sheet, ref: str) -> Fraction:
    paid = max(sheet.skills.get(ref, 0) - free_rating(skill, sheet, ref), 0)
    return paid * price(book, skill, sheet)


def later_points(book: Rulebook, sheet: Sheet) -> int:
    """The attribute points that a character has beyond a new one's."""
    return ATTRIBUTES_PER_LEVEL(book) * (sheet.level - 1) + sheet.stat_points


def attribute_pool(book: Rulebook, sheet: Sheet) -> Pool:
    spent = sum(score for _, score in _own_scores(sheet))
    spent += sum(max(book.score(sheet, key) - row.start, 0) for key, row in book.attributes.items())
    budget = ATTRIBUTE_POINTS(book) + later_points(book, sheet)
    return Pool("attributes", "Attribute points", spent, budget)


def points(book: Rulebook, sheet: Sheet) -> list[Pool]:
    sums = {False: Fraction(0), True: Fraction(0)}
    for ref in sheet.skills:
        if skill := book.skills.get(key_of(ref)):
            sums[skill.lore_pool] += cost(book, skill, sheet, ref)
    later, extra = sheet.level - 1, sheet.bonus_points
    from_job = book.jobs[sheet.job].points if sheet.job in book.jobs else 0
    general_budget = from_job + GENERAL_PER_LEVEL(book) * later + extra.get("general", 0)
    lore_budget = max(LORE_POINTS(book) + LORE_PER_LEVEL(book) * later + extra.get("lore", 0), 0)
    lore = ceil(sums[True])
    excess = max(lore - lore_budget, 0)
    return [
        Pool("general", "Skill points", ceil(sums[False]) + excess, general_budget),
        Pool("lore", "Lore and Language points", lore - excess, lore_budget),
    ]


def point_problems(book: Rulebook, sheet: Sheet) -> Iterator[Problem]:
    if sheet.job not in book.jobs:
        yield Problem("job", "Choose a job: it gives the skill points.")
    else:
        yield from overspent(points(book, sheet))
    yield from overspent([attribute_pool(book, sheet)])


def skill_problems(book: Rulebook, sheet: Sheet) -> Iterator[Problem]:
    owned = owned_ratings(book, sheet)
    lowest, cap = lowest_rating(book), rating_cap(book, sheet.level)
    for ref, value in sorted(owned.items()):
        name, free = name_of(book.skills, ref), free_rating(book.skills[key_of(ref)], sheet, ref)
        if value < free:
            text = f"{name} is {value}, but it starts at {free} for free."
            yield Problem(f"low/{ref}", text, free - value)
        elif value < lowest and not free:
            text = f"{name} is {value}, but a bought skill is at least {lowest}."
            yield Problem(f"low/{ref}", text, lowest - value)
        elif value > max(cap, free):
            text = f"{name} is {value}, but the most at level {sheet.level} is {cap}."
            yield Problem(f"high/{ref}", text, value - cap)
    if not any(book.skills[key_of(ref)].weapon for ref in owned):
        yield Problem("weapon", "At least one weapon skill is required.")


def score_problems(book: Rulebook, sheet: Sheet) -> Iterator[Problem]:
    lowest = dict.fromkeys(ATTRIBUTE_NAMES, 1) | {
        k: row.start for k, row in book.attributes.items()
    }
    for name, least in sorted(lowest.items()):
        value, most = book.score(sheet, name), max(ATTRIBUTE_CAP(book), least)
        which = "it" if name in book.attributes else "an attribute"
        text = f"{name} is {value}, but {which} runs from {least} to {most}."
        if value < least:
            yield Problem(f"low/{name}", text, least - value)
        elif value > most:
            yield Problem(f"high/{name}", text, value - most)


def race_problems(book: Rulebook, sheet: Sheet, race: Race) -> Iterator[Problem]:
    """Only the points of later levels may pass a maximum. An added attribute has none."""
    over = [
        (name, value, race.maximums[name])
        for name, value in _own_scores(sheet)
        if value > race.maximums[name]
    ]
    later = later_points(book, sheet) - min(sheet.stat_points, 0)
    excess = sum(value - most for _, value, most in over)
    # Later levels pass the maximums by a sum, so they are one limit at level 1 too.
    if not later:
        for name, value, most in over:
            text = f"{name} is {value}, but the {race.name} maximum at level 1 is {most}."
            yield Problem("maximums", text, excess, (name,))
    elif excess > later:
        names = listed(name for name, *_ in over)
        text = (
            f"The {race.name} maximum is passed by {excess} in {names}, "
            f"but later levels allow only {later}."
        )
        yield Problem("maximums", text, excess - later, tuple(name for name, *_ in over))


def _own_scores(sheet: Sheet) -> list[tuple[str, int]]:
    return sorted(pair for pair in sheet.attributes.items() if pair[0] in ATTRIBUTE_NAMES)
