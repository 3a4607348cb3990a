"""FFRPG's ratings: owned skills, defaults and attributes."""

from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import effects, percent_terms
from rules.engine.errors import Refused
from rules.engine.gear import geared_score, with_gear
from rules.engine.names import ATTRIBUTE_NAMES, key_of, name_of
from rules.engine.numbers import Number
from rules.engine.remembered import remembered
from rules.engine.rulebook import Rulebook, Skill
from rules.engine.rulings import Ruling
from rules.engine.sheet import Sheet
from rules.engine.system import extras
from rules.engine.systems.ffrpg.traits import favoured
from rules.engine.terms import Rating, Term, total

ATTRIBUTE_MARK = "@"
"""Starts a reference to an attribute that is rolled like a skill."""

FACTOR = Number("attribute_rating_factor", "Attribute Rating for each point", "Ratings", 0, 10)
BASE = Number("attribute_rating_base", "Attribute Rating starts from", "Ratings", 0, 100)
DEFAULT = Number(
    "default_percent", "An Untrained roll", "Ratings", 0, 100, "% of the Attribute Rating."
)
NUMBERS = (FACTOR, BASE, DEFAULT)
ATTRIBUTE_CAP = Number("attribute_cap", "Highest attribute", "Attributes", 1, 255)


def attribute_skill(book: Rulebook, ref: str) -> Skill | None:
    """The skill that stands for an attribute, if `ref` is one."""
    short = ref[1:] if ref.startswith(ATTRIBUTE_MARK) else ""
    added = book.attributes.get(short)
    name = added.name if added else ATTRIBUTE_NAMES.get(short)
    if name is None:
        return None
    return Skill(
        key=ref,
        name=name,
        attribute=short,
        description=f"A test of raw {name}, for when no skill fits.",
        retired=bool(added and added.retired),
    )


def free_rating(skill: Skill, sheet: Sheet, ref: str) -> int:
    """The part of a rating that costs no points: everyone's start, or what was taught.

    A retired skill has a start only for those who paid to raise it, whose points still add up.
    """
    offered = not skill.retired or ref in sheet.skills
    given = skill.free_rating if offered and ref == skill.free_ref else 0
    return max(given, sheet.taught.get(ref, 0))


def written(skill: Skill, sheet: Sheet, ref: str) -> int:
    """The rating on the sheet, or 0 for a skill that the character lacks."""
    return sheet.skills.get(ref) or free_rating(skill, sheet, ref)


def covering(skill: Skill, sheet: Sheet, ref: str) -> str:
    """A skill that needs no specialisation, and was bought with none, covers them all."""
    whole = not (skill.specialised or written(skill, sheet, ref))
    return skill.key if whole and written(skill, sheet, skill.key) else ref


def owned_ratings(book: Rulebook, sheet: Sheet) -> dict[str, int]:
    free = (skill.free_ref for skill in book.skills.values() if skill.free_rating)
    refs = (ref for ref in (*sheet.skills, *sheet.taught, *free) if key_of(ref) in book.skills)
    return {ref: value for ref in refs if (value := written(book.skills[key_of(ref)], sheet, ref))}


def score_of(book: Rulebook, sheet: Sheet, attribute: str) -> Rating:
    return geared_score(book, sheet, attribute, ATTRIBUTE_CAP(book))


@remembered
def attribute_term(book: Rulebook, sheet: Sheet, attribute: str) -> Term:
    score, factor, base = score_of(book, sheet, attribute), FACTOR(book), BASE(book)
    label = f"{attribute} Rating ({factor} × {score.value} + {base}){with_gear(score)}"
    rating, found = factor * score.value + base, effects(book, sheet, Changes.ATTRIBUTE_RATING)
    more = percent_terms(rating, (each for each in found if each.subject.upper() == attribute))
    label = ", ".join([label, *(term.label for term in more)])
    return Term(label, rating + total(more), ruling=Ruling.ATTRIBUTE_RATING)


def share(percent: int) -> str:
    return "half" if percent == 50 else f"{percent}%"


def cut_to(percent: int) -> str:
    return "halved" if percent == 50 else f"at {percent}%"


def cut(whole: Term, percent: int, label: str, ruling: Ruling | None = None) -> tuple[Term, Term]:
    return whole, Term(label, whole.amount * percent // 100 - whole.amount, ruling=ruling)


def default(
    book: Rulebook, sheet: Sheet, skill: Skill, why: str = "Untrained", ruling: Ruling | None = None
) -> Rating:
    whole, percent = attribute_term(book, sheet, skill.attribute), DEFAULT(book)
    return Rating.of(*cut(whole, percent, f"{why}, so {cut_to(percent)}", ruling))


def own_rating(sheet: Sheet, skill: Skill, ref: str) -> Rating:
    return Rating.of(Term("Skill Rating", written(skill, sheet, ref)), *extras(sheet, ref))


def value_of(book: Rulebook, sheet: Sheet, ref: str) -> int:
    """Of an owned skill, or the default of a missing one."""
    skill = book.skills[key_of(ref)]
    if written(skill, sheet, ref):
        return own_rating(sheet, skill, ref).value
    return Rating.of(*default(book, sheet, skill).terms, *extras(sheet, ref)).value


def rate(book: Rulebook, sheet: Sheet, skill: Skill, ref: str, affinity: str) -> Rating:
    """`affinity` is the edition's word for one."""
    if ref.startswith(ATTRIBUTE_MARK):
        return Rating.of(attribute_term(book, sheet, skill.attribute))
    if written(skill, sheet, ref):
        return own_rating(sheet, skill, ref)
    if skill.learned and skill.category not in favoured(book, sheet):
        raise Refused(
            f"{skill.name} is a Learned skill: it cannot be tried without owning it "
            f"or having an {affinity} for {name_of(book.categories, skill.category)} skills."
        )
    return Rating.of(*default(book, sheet, skill).terms, *extras(sheet, ref))
