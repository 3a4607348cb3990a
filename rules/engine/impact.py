"""What an edit of the rules would do to one character."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.engine.advancement import pools
from rules.engine.checks import Scene
from rules.engine.errors import Refused
from rules.engine.limits import beyond, excesses
from rules.engine.rulebook import Rulebook
from rules.engine.skill_lines import lines
from rules.engine.statistics import Values
from rules.engine.systems import SYSTEMS
from rules.engine.wording import number, percent

Figures = dict[str, tuple[int | Fraction, str]]
"""By label, a value and how it is written."""


@dataclass(frozen=True)
class Shift:
    label: str
    before: str
    after: str
    gain: bool


@dataclass(frozen=True)
class Impact:
    shifts: list[Shift]
    broken: list[str]
    """The limits that the build would newly break, or break by more."""


def impact(scene: Scene, book: Rulebook, *, draft: bool = False) -> Impact:
    """`book` takes the place of the scene's."""
    after, system = replace(scene, book=book), SYSTEMS[book.system]
    shifts = shifts_between(_totals(scene, draft), _totals(after, draft))
    (old_ratings, old_odds), (ratings, odds) = _skills(scene), _skills(after)
    shifts += shifts_between(old_ratings, ratings)
    # Odds that only follow a rating would say the same thing twice.
    unexplained = {name: odds[name] for name in odds if ratings[name] == old_ratings.get(name)}
    shifts += [replace(s, label=f"{s.label}, odds") for s in shifts_between(old_odds, unexplained)]
    known = excesses(system.broken_limits(scene.book, scene.sheet))
    broken = beyond(system.broken_limits(book, scene.sheet), known)
    return Impact(shifts, [problem.text for problem in broken])


def shifts_between(before: Figures, after: Figures) -> list[Shift]:
    return [
        Shift(label, before[label][1], text, gain=value > before[label][0])
        for label, (value, text) in after.items()
        if label in before and value != before[label][0]
    ]


def _totals(scene: Scene, draft: bool) -> Figures:
    book, values = scene.book, Values(scene.book, scene.sheet)
    found = {f"{pool.label} left": pool.left for pool in pools(book, scene.sheet, draft=draft)}
    for statistic in book.statistics.values():
        if not statistic.retired:
            with suppress(Refused):
                found[statistic.name] = values.result(statistic).value
    return {label: (value, number(value)) for label, value in found.items()}


def _skills(scene: Scene) -> tuple[Figures, Figures]:
    """Ratings and the odds of a plain roll, the owned skills first."""
    written = SYSTEMS[scene.book.system].rating_format.format
    ratings: Figures = {}
    odds: Figures = {}
    for line in sorted(lines(scene), key=lambda line: not line.owned):
        if line.rating and (line.owned or not line.skill.specialised):
            ratings[line.name] = line.rating.value, written(number(line.rating.value))
            if line.chance is not None and not line.skill.checkless:
                odds[line.name] = line.chance, percent(line.chance)
    return ratings, odds
