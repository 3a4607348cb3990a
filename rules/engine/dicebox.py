"""A formula rolled by itself, such as 2*STR + d10, for whatever is not a check."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.checks import Basis, Check, Verdict
from rules.engine.errors import Refused
from rules.engine.formulas import Formula, Names, parse, range_of
from rules.engine.odds import Outcome
from rules.engine.terms import Rating
from rules.engine.wording import number


@dataclass(frozen=True)
class Total:
    """A formula that has been rolled."""

    formula: str
    value: int
    working: str

    def is_of(self, typed: str) -> bool:
        try:
            return str(parse(typed)).replace(" ", "") == self.formula.replace(" ", "")
        except Refused:
            return False


def values_for(formula: Formula, known: Names | None) -> dict[str, int]:
    """The values that it needs of a character, if there is one. Refuses what cannot be rolled."""
    if known is None:
        formula.names_in((), "Only a character has values to name.")
    values = formula.values_in(known or {})
    if not formula.dice:
        raise Refused("Put a die in it, as in 2d6 + 3.", "formula")
    range_of(formula, values)
    return values


def as_check(system: str, formula: Formula, values: Names) -> Check:
    return Check(
        system=system,
        skill="",
        name=formula.spelled(values),
        basis=Basis(Rating.of()),
        dice=formula.dice,
        tested=False,
    )


def total_of(formula: Formula, values: Names, faces: Sequence[int]) -> Total:
    result = formula.work_out(values, faces)
    return Total(str(formula), result.value, result.working)


def add_up(formula: Formula, values: Names, faces: Sequence[int]) -> Verdict:
    total = total_of(formula, values, faces)
    headline = f"Total {number(total.value)}"
    return Verdict(outcome=Outcome.DONE, headline=headline, working=total.working)
