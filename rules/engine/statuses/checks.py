"""What statuses do to a skill's checks."""

from dataclasses import replace

from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import Alteration, effects, percent_terms
from rules.engine.checks import Basis
from rules.engine.formulas import name_key
from rules.engine.rulebook import Rulebook, Skill
from rules.engine.rulings import Ruling
from rules.engine.sheet import Sheet
from rules.engine.terms import Rating


def altered(book: Rulebook, sheet: Sheet, skill: Skill, basis: Basis) -> Basis:
    """The percentages change the rating, before any modifier."""
    if not (found := effects(book, sheet, Changes.CHECKS)):
        return basis
    closest: dict[str, Alteration] = {}
    # Of one status's effects only the closest counts, so that it can spare a skill.
    for names in _ways(book, skill):
        for effect in found:
            if name_key(effect.subject) in map(name_key, names):
                closest.setdefault(effect.label, effect)
    terms = percent_terms(basis.rating.value, closest.values())
    cited = tuple(replace(term, ruling=Ruling.STATUS_CHECKS) for term in terms)
    value = basis.rating.value + sum(term.amount for term in terms)
    return replace(basis, rating=Rating(value, basis.rating.terms + cited))


def _ways(book: Rulebook, skill: Skill) -> list[tuple[str, ...]]:
    """The names by which an effect can be about a skill, from the closest."""
    category = book.categories.get(skill.category)
    kinds = (category.key, category.name) if category else ()
    return [(skill.key, skill.name), kinds, (skill.attribute,) * bool(skill.attribute), ("",)]
