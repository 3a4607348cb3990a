"""FFRPG's points, and the limits on a build."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from rules.engine.limits import Problem, overspent
from rules.engine.names import key_of, name_of
from rules.engine.rulebook import Rulebook, Skill
from rules.engine.sheet import Sheet
from rules.engine.systems.ffrpg.ratings import free_rating, owned_ratings
from rules.engine.terms import Pool
from rules.engine.wording import listed

ATTRIBUTE_POINTS = 40
HIGHEST_ATTRIBUTE = 30
LORE_POINTS = 160
GENERAL_PER_LEVEL, LORE_PER_LEVEL = 10, 6
LOWEST_RATING, HIGHEST_RATING = 20, 100


def rating_cap(level: int) -> int:
    return min(48 + 2 * level, HIGHEST_RATING)


def price(skill: Skill, sheet: Sheet) -> Fraction:
    """The price of one rating point."""
    halved = (skill.affinity_discount and skill.category in sheet.affinities) or (
        skill.ambidextrous_discount and sheet.ambidextrous
    )
    return Fraction(skill.point_cost, 2 if halved else 1)


def cost(skill: Skill, sheet: Sheet, ref: str) -> Fraction:
    return max(sheet.skills.get(ref, 0) - free_rating(skill, sheet, ref), 0) * price(skill, sheet)


def attribute_pool(sheet: Sheet) -> Pool:
    budget = ATTRIBUTE_POINTS + sheet.level - 1 + sheet.stat_points
    return Pool("attributes", "Attribute points", sum(sheet.attributes.values()), budget)


def points(book: Rulebook, sheet: Sheet) -> list[Pool]:
    sums = {False: Fraction(0), True: Fraction(0)}
    for ref in sheet.skills:
        if skill := book.skills.get(key_of(ref)):
            sums[skill.lore_pool] += cost(skill, sheet, ref)
    later, extra = sheet.level - 1, sheet.bonus_points
    from_job = book.jobs[sheet.job].points if sheet.job in book.jobs else 0
    general_budget = from_job + GENERAL_PER_LEVEL * later + extra.get("general", 0)
    lore_budget = max(LORE_POINTS + LORE_PER_LEVEL * later + extra.get("lore", 0), 0)
    lore = ceil(sums[True])
    excess = max(lore - lore_budget, 0)
    return [
        Pool("general", "Skill points", ceil(sums[False]) + excess, general_budget),
        Pool("lore", "Lore and Language points", lore - excess, lore_budget),
    ]


def problems(book: Rulebook, sheet: Sheet) -> Iterator[Problem]:
    if sheet.job not in book.jobs:
        yield Problem("job", "Choose a job: it gives the skill points.")
    else:
        yield from overspent(points(book, sheet))
    yield from _attribute_problems(book, sheet)
    owned, cap = owned_ratings(book, sheet), rating_cap(sheet.level)
    for ref, value in sorted(owned.items()):
        name, free = name_of(book.skills, ref), free_rating(book.skills[key_of(ref)], sheet, ref)
        if value < free:
            text = f"{name} is {value}, but it starts at {free} for free."
            yield Problem(f"low/{ref}", text, free - value)
        elif value < LOWEST_RATING and not free:
            text = f"{name} is {value}, but a bought skill is at least {LOWEST_RATING}."
            yield Problem(f"low/{ref}", text, LOWEST_RATING - value)
        elif value > max(cap, free):
            text = f"{name} is {value}, but the most at level {sheet.level} is {cap}."
            yield Problem(f"high/{ref}", text, value - cap)
    if not any(book.skills[key_of(ref)].weapon for ref in owned):
        yield Problem("weapon", "At least one weapon skill is required.")


def _attribute_problems(book: Rulebook, sheet: Sheet) -> Iterator[Problem]:
    yield from overspent([attribute_pool(sheet)])
    scores = sorted(sheet.attributes.items())
    for name, value in scores:
        text = f"{name} is {value}, but an attribute runs from 1 to {HIGHEST_ATTRIBUTE}."
        if value < 1:
            yield Problem(f"low/{name}", text, 1 - value)
        elif value > HIGHEST_ATTRIBUTE:
            yield Problem(f"high/{name}", text, value - HIGHEST_ATTRIBUTE)
    race = book.races.get(sheet.race)
    if race is None:
        yield Problem("race", "Choose a race: it sets each attribute’s maximum.")
        return
    over = [
        (name, value, race.maximums[name]) for name, value in scores if value > race.maximums[name]
    ]
    later = sheet.level - 1 + max(sheet.stat_points, 0)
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
