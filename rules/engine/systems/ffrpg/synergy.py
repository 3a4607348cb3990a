"""Synergy, and rolling one skill in place of another."""

from dataclasses import dataclass

from rules.engine.checks import Attempt, Basis
from rules.engine.errors import Refused
from rules.engine.names import key_of, name_of
from rules.engine.rulebook import Rulebook, Skill
from rules.engine.rulings import Ruling
from rules.engine.sheet import Sheet
from rules.engine.systems.ffrpg.ratings import (
    ATTRIBUTE_MARK,
    attribute_term,
    halved,
    owned_ratings,
    rate,
    value_of,
    written,
)
from rules.engine.terms import Rating, Term
from rules.engine.uses import Question, whole, words

SYNERGY = 10


@dataclass(frozen=True)
class Replacement:
    ref: str
    label: str
    rating: Rating


def _owned(book: Rulebook, sheet: Sheet) -> dict[str, int]:
    """Owned skills, best first."""
    values = {ref: value_of(book, sheet, ref) for ref in owned_ratings(book, sheet)}
    return dict(sorted(values.items(), key=lambda pair: (-pair[1], pair[0])))


def replacements(book: Rulebook, sheet: Sheet, skill: Skill) -> dict[str, Replacement]:
    """Each way to stand in for a missing skill, those at full rating first."""
    full, half = {}, {}
    for ref, value in _owned(book, sheet).items():
        name = name_of(book.skills, ref)
        related = key_of(ref) == skill.key
        if related or key_of(ref) == skill.stand_in:
            label = f"{name}, {'a related specialisation' if related else skill.stand_in_when}"
            term = Term(label.rstrip(", "), value, ruling=Ruling.REPLACING)
            full[f"full:{ref}"] = Replacement(ref, term.label, Rating.of(term))
        if not related:
            terms = halved(Term(name, value), "Halved for replacing", Ruling.REPLACING)
            half[f"half:{ref}"] = Replacement(ref, f"{name}, halved", Rating.of(*terms))
    return full | half


def options(book: Rulebook, sheet: Sheet, skill: Skill, ref: str) -> list[Question]:
    questions = []
    helpers = _owned(book, sheet)
    if ref.startswith(ATTRIBUTE_MARK):
        helpers = {}
    elif ref in helpers:
        own = helpers.pop(ref)
        automatic = attribute_term(sheet, skill.attribute).amount > own
        helpers = {} if automatic else {r: value for r, value in helpers.items() if value >= own}
    else:
        ways = replacements(book, sheet, skill)
        choices = tuple((key, f"{way.label}: {way.rating.value}") for key, way in ways.items())
        hint = "Say why it fits. The GM may strike the claim."
        label = "Use another skill in its place"
        questions.append(
            Question("replacement", label, "choice", choices=choices, required=False, hint=hint)
        )
    if helpers:
        choices = tuple((r, f"{name_of(book.skills, r)}: {value}") for r, value in helpers.items())
        hint = "A third skill that helps the replacement." if questions else "Say how it helps."
        label = f"Synergy, +{SYNERGY}"
        questions.append(
            Question("synergy", label, "choice", choices=choices, required=False, hint=hint)
        )
    questions.append(
        Question("bonus", "Other bonus or penalty", "number", -100, 100, required=False)
    )
    return questions


def basis(book: Rulebook, sheet: Sheet, skill: Skill, ref: str, attempt: Attempt) -> Basis:
    helper, way = words(attempt.answers, "synergy"), words(attempt.answers, "replacement")
    owns = bool(written(skill, sheet, ref))
    claims, modifiers, rolled = [], [], ref
    if way:
        missing = not (owns or ref.startswith(ATTRIBUTE_MARK))
        replacement = replacements(book, sheet, skill).get(way) if missing else None
        if replacement is None:
            raise Refused("Only a missing skill can be replaced, by an owned one.", "replacement")
        rating, rolled = replacement.rating, replacement.ref
        claims.append(f"Rolled with {replacement.label}")
    else:
        rating = rate(book, sheet, skill, ref)

    if owns or way:
        natural = attribute_term(sheet, skill.attribute).amount
        if natural > rating.value:
            label = f"Synergy from {skill.attribute} Rating {natural}"
            modifiers.append(Term(label, SYNERGY, ruling=Ruling.ATTRIBUTE_RATING))
    if helper:
        term = _named(book, sheet, helper, rolled, rating, defaulted=not (owns or way))
        if term.active and modifiers:
            term = Term(f"{term.label}: only one counts", SYNERGY, active=False)
        modifiers.append(term)
        claims += [term.label] if term.active else []
    if claims and not attempt.reason.strip():
        raise Refused("Give a reason for using that skill, so that the GM can judge it.", "reason")
    if bonus := whole(attempt.answers, "bonus"):
        modifiers.append(Term("Bonus" if bonus > 0 else "Penalty", bonus))
    return Basis(rating, tuple(modifiers), "; ".join(claims))


def _named(
    book: Rulebook, sheet: Sheet, helper: str, rolled: str, rating: Rating, *, defaulted: bool
) -> Term:
    value, name = _owned(book, sheet).get(helper), name_of(book.skills, helper)
    if value is None or helper == rolled:
        raise Refused("Synergy comes from another skill that the character owns.", "synergy")
    if defaulted:
        label = f"Synergy from {name}: an Untrained roll gets none"
        return Term(label, SYNERGY, active=False, ruling=Ruling.DEFAULT_SYNERGY)
    if value < rating.value:
        raise Refused(f"{name} is {value}, and synergy needs {rating.value} or more.", "synergy")
    return Term(f"Synergy from {name}", SYNERGY)
