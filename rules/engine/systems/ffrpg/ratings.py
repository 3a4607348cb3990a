"""FFRPG's ratings: owned skills, defaults and attributes."""

from rules.engine.errors import Refused
from rules.engine.names import key_of
from rules.engine.rulebook import Rulebook, Skill
from rules.engine.rulings import Ruling
from rules.engine.sheet import Sheet
from rules.engine.system import extras
from rules.engine.terms import Rating, Term

ATTRIBUTE_MARK = "@"
"""Starts a reference to an attribute that is rolled like a skill."""


def free_rating(skill: Skill, sheet: Sheet, ref: str) -> int:
    """The part of a rating that costs no points: everyone's start, or what was taught."""
    given = skill.free_rating if skill.free_rating and ref == skill.free_ref else 0
    return max(given, sheet.taught.get(ref, 0))


def written(skill: Skill, sheet: Sheet, ref: str) -> int:
    """The rating on the sheet, or 0 for a skill that the character lacks."""
    return sheet.skills.get(ref) or free_rating(skill, sheet, ref)


def owned_ratings(book: Rulebook, sheet: Sheet) -> dict[str, int]:
    free = (skill.free_ref for skill in book.skills.values() if skill.free_rating)
    refs = (ref for ref in (*sheet.skills, *sheet.taught, *free) if key_of(ref) in book.skills)
    return {ref: value for ref in refs if (value := written(book.skills[key_of(ref)], sheet, ref))}


def attribute_term(sheet: Sheet, attribute: str) -> Term:
    score = sheet.attributes[attribute]
    label = f"{attribute} Rating (3 × {score} + 10)"
    return Term(label, 3 * score + 10, ruling=Ruling.ATTRIBUTE_RATING)


def halved(whole: Term, label: str, ruling: Ruling | None = None) -> tuple[Term, Term]:
    return whole, Term(label, whole.amount // 2 - whole.amount, ruling=ruling)


def rate(book: Rulebook, sheet: Sheet, skill: Skill, ref: str) -> Rating:
    if ref.startswith(ATTRIBUTE_MARK):
        return Rating.of(attribute_term(sheet, skill.attribute))
    if value := written(skill, sheet, ref):
        return Rating.of(Term("Skill Rating", value), *extras(sheet, ref))
    if skill.learned and skill.category not in sheet.affinities:
        category = book.categories[skill.category].name
        raise Refused(
            f"{skill.name} is a Learned skill: it cannot be tried without owning it "
            f"or having an Affinity for {category} skills."
        )
    default = halved(attribute_term(sheet, skill.attribute), "Untrained, so halved")
    return Rating.of(*default, *extras(sheet, ref))


def value_of(book: Rulebook, sheet: Sheet, ref: str) -> int:
    return rate(book, sheet, book.skills[key_of(ref)], ref).value
