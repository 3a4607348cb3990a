"""What a finished character may add to a build, and what a level brings."""

from dataclasses import replace

from rules.engine.changes import Change
from rules.engine.errors import Refused
from rules.engine.levels.experience import experience, spend
from rules.engine.limits import Problem, beyond, excesses, overspent
from rules.engine.names import key_of
from rules.engine.numbers import TOP_LEVEL
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Pool

_UNLIMITED = ("hp", "mp", "gil", "parts", "numbers", "notes")
"""The fields of a sheet that no limit of a build reads."""


def pools(book: Rulebook, sheet: Sheet, *, draft: bool = False) -> list[Pool]:
    """Everything that there is to spend."""
    system = SYSTEMS[book.system]
    counted = not draft or system.checks_attributes(sheet) or sheet.stat_points
    attributes = [system.attribute_pool(book, sheet)] if counted else []
    return attributes + system.points(book, sheet) + system.choices(book, sheet)


def level_up(book: Rulebook, sheet: Sheet, stat_points: int, *, free: bool = False) -> list[Change]:
    """It spends the XP of whoever has enough, unless it is `free`."""
    if sheet.level >= TOP_LEVEL(book):
        raise Refused(f"Level {TOP_LEVEL(book)} is the highest.")
    gains = {"level": 1, "level_ups": 1, "stat_points": stat_points}
    changes = [Change(field, amount=amount) for field, amount in gains.items() if amount]
    xp = experience(book, sheet)
    return changes + (spend(book, sheet, xp.goal) if xp.ready and not free else [])


def objections(book: Rulebook, before: Sheet, after: Sheet) -> list[str]:
    """Why a finished build may not go from one state to the other. Old problems are let be."""
    system = SYSTEMS[book.system]
    found = [
        f"{name} is already {value}, and cannot go down."
        for name in system.attributes_in(book)
        if book.score(after, name) < (value := book.score(before, name))
    ]
    found += [
        f"{system.name(book, ref)} is already {system.rating_format.format(value)}, "
        "and cannot go down."
        for ref, value in before.skills.items()
        if after.skills.get(ref, 0) < value
    ]
    found += [
        f"{system.name(book, ref)} has been retired, so it can no longer be bought."
        for ref, value in after.skills.items()
        if value > before.skills.get(ref, 0) and book.skills[key_of(ref)].retired
    ]
    kept = ("tagged", "secondary", "support")
    if any(set(getattr(before, part)) - set(getattr(after, part)) for part in kept):
        found.append("A choice that was made stands, unless the GM reopens the build.")
    if set(after.support) - set(before.support) and not before.level_ups:
        found.append("A new support skill comes with a new level.")
    return found + [problem.text for problem in worsened(book, before, after)]


def worsened(book: Rulebook, before: Sheet, after: Sheet, *, draft: bool = False) -> list[Problem]:
    """The limits that a change breaks, or breaks by more."""
    if replace(after, **{name: getattr(before, name) for name in _UNLIMITED}) == before:
        return []
    system = SYSTEMS[book.system]

    def broken(sheet: Sheet) -> list[Problem]:
        # A finished build is held to its stat points at any level.
        attributes = [] if draft else [system.attribute_pool(book, sheet)]
        return system.broken_limits(book, sheet) + overspent(attributes)

    now = broken(after)
    return beyond(dict.fromkeys(now), excesses(broken(before))) if now else []
