"""Synergy, and rolling one skill in place of another."""

from dataclasses import dataclass

from rules.engine.checks import Attempt, Basis
from rules.engine.errors import Refused
from rules.engine.gadgets import GADGET, better_of
from rules.engine.names import key_of, name_of
from rules.engine.numbers import Number
from rules.engine.rulebook import Rulebook, Skill
from rules.engine.rulings import Ruling
from rules.engine.sheet import Sheet
from rules.engine.systems.ffrpg.ratings import (
    ATTRIBUTE_MARK,
    attribute_term,
    cut,
    cut_to,
    owned_ratings,
    rate,
    value_of,
    written,
)
from rules.engine.terms import Rating, Term
from rules.engine.uses import Question, whole, words

SYNERGY = Number("synergy_bonus", "Synergy bonus", "Checks", 0, 100)
REPLACING = Number(
    "replacing_percent", "A skill that replaces another", "Ratings", 0, 100, "% of its Rating."
)
NUMBERS = (REPLACING, SYNERGY)


@dataclass(frozen=True)
class Source:
    """A rating that can help another, or stand in for it."""

    ref: str
    label: str
    rating: Rating


@dataclass(frozen=True)
class Trial:
    """What one character can bring to a check of one skill, as the draft has it."""

    book: Rulebook
    sheet: Sheet
    skill: Skill
    ref: str
    affinity: str
    """The edition's word for one."""

    @property
    def owns(self) -> bool:
        return bool(written(self.skill, self.sheet, self.ref))

    def rating(self) -> Rating:
        return rate(self.book, self.sheet, self.skill, self.ref, self.affinity)

    def owned(self) -> dict[str, Source]:
        """Owned skills, best first."""
        book, sheet = self.book, self.sheet
        values = {ref: value_of(book, sheet, ref) for ref in owned_ratings(book, sheet)}
        best = sorted(values, key=lambda ref: (-values[ref], ref))
        names = {ref: name_of(book.skills, ref) for ref in best}
        return {r: Source(r, name, Rating.of(Term(name, values[r]))) for r, name in names.items()}

    def helpers(self) -> dict[str, Source]:
        """What a player may name for synergy."""
        return self.owned()

    def automatic(self, rating: int) -> Term | None:
        """The synergy that needs no claim."""
        natural = attribute_term(self.book, self.sheet, self.skill.attribute).amount
        label = f"Synergy from {self.skill.attribute} Rating {natural}"
        term = Term(label, SYNERGY(self.book), ruling=Ruling.ATTRIBUTE_RATING)
        return term if natural > rating and term.amount else None

    def is_related(self, ref: str) -> bool:
        """Whether another specialisation of this skill stands in at its full rating."""
        return key_of(ref) == self.skill.key

    def replacements(self) -> dict[str, Source]:
        """Each way to stand in for a missing skill, those at full rating first."""
        full, half, percent = {}, {}, REPLACING(self.book)
        for ref, own in self.owned().items():
            related = self.is_related(ref)
            if related or key_of(ref) == self.skill.stand_in:
                why = "a related specialisation" if related else self.skill.stand_in_when
                label = f"{own.label}, {why}".rstrip(", ")
                term = Term(label, own.rating.value, ruling=Ruling.REPLACING)
                full[f"full:{ref}"] = Source(ref, label, Rating.of(term))
            if not related:
                label = f"{cut_to(percent).capitalize()} for replacing"
                terms = cut(own.rating.terms[0], percent, label, Ruling.REPLACING)
                half[f"half:{ref}"] = Source(
                    ref, f"{own.label}, {cut_to(percent)}", Rating.of(*terms)
                )
        return full | half

    def options(self) -> list[Question]:
        questions, helpers = [], self.helpers()
        if self.ref.startswith(ATTRIBUTE_MARK):
            helpers = {}
        elif self.owns:
            own = helpers.pop(self.ref).rating.value
            able = {ref: one for ref, one in helpers.items() if one.rating.value >= own}
            helpers = {} if self.automatic(own) else able
        else:
            hint = "Say why it fits. The GM may strike the claim."
            label = "Use another skill in its place"
            questions.append(_choice("replacement", label, self.replacements(), hint))
        if helpers and SYNERGY(self.book):
            hint = (
                "Something else that helps the replacement." if questions else "Say how it helps."
            )
            questions.append(_choice("synergy", f"Synergy, +{SYNERGY(self.book)}", helpers, hint))
        bonus = Question("bonus", "Other bonus or penalty", "number", -100, 100, required=False)
        return [*questions, bonus]

    def basis(self, attempt: Attempt, gadget: int) -> Basis:
        helper, way = words(attempt.answers, "synergy"), words(attempt.answers, "replacement")
        claims, modifiers, rolled = [], [], self.ref
        if way:
            missing = not (self.owns or self.ref.startswith(ATTRIBUTE_MARK))
            replacement = self.replacements().get(way) if missing else None
            if replacement is None:
                text = "Only a missing skill can be replaced, by an owned one."
                raise Refused(text, "replacement")
            rating, rolled = replacement.rating, replacement.ref
            claims.append(f"Rolled with {replacement.label}")
        else:
            rating = better_of(gadget, self.helped_rating if helper else self.rating)
        defaulted = not (self.owns or way or rating.terms[0].label == GADGET)
        if not defaulted and (automatic := self.automatic(rating.value)):
            modifiers.append(automatic)
        if helper:
            term = self._named(helper, rolled, rating, defaulted=defaulted)
            if term.active and modifiers:
                term = Term(f"{term.label}: only one counts", term.amount, active=False)
            modifiers.append(term)
            claims += [term.label] if term.active else []
        if claims and not attempt.reason.strip():
            text = "Give a reason for using that skill, so that the GM can judge it."
            raise Refused(text, "reason")
        if bonus := whole(attempt.answers, "bonus"):
            modifiers.append(Term("Bonus" if bonus > 0 else "Penalty", bonus))
        return Basis(rating, tuple(modifiers), "; ".join(claims))

    def helped_rating(self) -> Rating:
        """The rating that a named synergy adds to."""
        return self.rating()

    def _named(self, helper: str, rolled: str, rating: Rating, *, defaulted: bool) -> Term:
        source, bonus = self.helpers().get(helper), SYNERGY(self.book)
        if source is None or helper == rolled:
            raise Refused("Synergy comes from another skill that the character owns.", "synergy")
        name, value = source.label, source.rating.value
        if defaulted:
            label = f"Synergy from {name}: an Untrained roll gets none"
            return Term(label, bonus, active=False, ruling=Ruling.DEFAULT_SYNERGY)
        if value < rating.value:
            text = f"{name} is {value}, and synergy needs {rating.value} or more."
            raise Refused(text, "synergy")
        return Term(f"Synergy from {name}", bonus)


def _choice(key: str, label: str, sources: dict[str, Source], hint: str) -> Question:
    choices = tuple((k, f"{one.label}: {one.rating.value}") for k, one in sources.items())
    return Question(key, label, "choice", choices=choices, required=False, hint=hint)
