"""FFRPG's limits on advantages and disadvantages, and what they do to the price of skills."""

from collections.abc import Iterator

from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import Alteration, effects
from rules.engine.limits import Problem, overspent
from rules.engine.names import name_of
from rules.engine.numbers import Number
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.terms import Pool
from rules.engine.traits.held import held
from rules.engine.wording import count

MOST_ADVANTAGES = Number("advantage_points", "Most points of advantages", "Traits", 0, 99)
FREE_POINTS = Number(
    "free_advantage_points", "Free points", "Traits", 0, 99, "Disadvantages must pay for the rest."
)
NUMBERS = (MOST_ADVANTAGES, FREE_POINTS)


def trait_points(book: Rulebook, sheet: Sheet) -> list[Pool]:
    points = [each.points for each in held(book, sheet)]
    spent, earned = sum(n for n in points if n > 0), -sum(n for n in points if n < 0)
    return [
        Pool("traits", "Points from disadvantages", spent, earned + FREE_POINTS(book)),
        Pool("advantages", "Advantage points", spent, MOST_ADVANTAGES(book)),
    ]


def trait_problems(book: Rulebook, sheet: Sheet) -> Iterator[Problem]:
    paid, most = trait_points(book, sheet)
    if paid.left < 0:
        text = f"The advantages need {count(-paid.left, 'more point')} of disadvantages."
        yield Problem("pool/traits", text, -paid.left)
    yield from overspent([most])
    for each in held(book, sheet):
        if each.barred and sheet.job:
            text = f"{each.trait.name} is barred to the {name_of(book.jobs, sheet.job)}."
            yield Problem(f"barred/trait-{each.trait.key}", text)


def favoured(book: Rulebook, sheet: Sheet) -> tuple[str, ...]:
    """The categories for which a character has an Affinity, once their traits have counted."""
    if not sheet.traits:
        return sheet.affinities
    keys, job = set(sheet.affinities), book.jobs.get(sheet.job)
    lost = effects(book, sheet, Changes.NO_APTITUDE)
    if job and not all(effect.subject for effect in lost):
        keys.discard(job.affinity)
    keys |= _categories(book, effects(book, sheet, Changes.APTITUDE))
    return tuple(sorted(keys - _categories(book, lost)))


def _categories(book: Rulebook, found: list[Alteration]) -> set[str]:
    return {key for effect in found for key, row in book.categories.items() if effect.is_about(row)}
