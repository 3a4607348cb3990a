"""Plain dice, such as 2d6+3, for whatever is not a check."""

import re
from dataclasses import dataclass

from rules.engine.checks import Basis, Check, Verdict
from rules.engine.errors import Refused
from rules.engine.odds import Outcome
from rules.engine.terms import Rating
from rules.engine.wording import number

MOST_DICE = 100
MOST_SIDES = 1000
LONGEST_FORMULA = 60

_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+|%)|([0-9]+))")


@dataclass(frozen=True)
class Part:
    """`count` dice of `sides` or, without sides, the number `count`."""

    sign: int
    count: int
    sides: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" if self.sides else str(self.count)


@dataclass(frozen=True)
class Total:
    """A formula that has been rolled."""

    formula: str
    value: int
    working: str


def parse(text: str) -> list[Part]:
    if len(text) > LONGEST_FORMULA:
        raise Refused(f"A formula has at most {LONGEST_FORMULA} characters.", "formula")
    # Spaces go only beside a sign or the d, so that "2d6 3" is not taken for 2d63.
    text = re.sub(r"\s*([-+d])\s*", r"\1", text.strip().lower().replace("−", "-"))
    text = text if text.startswith(("+", "-")) else f"+{text}"
    if _TERM.sub("", text) or "d" not in text:
        raise Refused("Write dice like 2d6+3 or d20.", "formula")
    parts = []
    for sign, count, sides, constant in _TERM.findall(text):
        faces = 100 if sides == "%" else int(sides or 0)
        if sides and not (2 <= faces <= MOST_SIDES and int(count or 1)):
            raise Refused(f"Roll at least one die, of 2 to {MOST_SIDES} sides.", "formula")
        if constant and int(constant) > 1_000_000:
            raise Refused("Add or take at most 1,000,000.", "formula")
        parts.append(Part(int(f"{sign}1"), int(constant or count or 1), faces))
    if sum(part.count for part in parts if part.sides) > MOST_DICE:
        raise Refused(f"Roll at most {MOST_DICE} dice at once.", "formula")
    return parts


def _sum(terms: list[tuple[int, str]]) -> str:
    text = " ".join(f"{'+' if sign > 0 else '−'} {term}" for sign, term in terms)
    return text.removeprefix("+ ")


def written(parts: list[Part]) -> str:
    return _sum([(part.sign, str(part)) for part in parts])


def dice_of(parts: list[Part]) -> tuple[int, ...]:
    return tuple(part.sides for part in parts if part.sides for _ in range(part.count))


def as_check(system: str, parts: list[Part]) -> Check:
    return Check(
        system=system,
        skill="",
        name=written(parts),
        basis=Basis(Rating.of()),
        dice=dice_of(parts),
        tested=False,
    )


def total_of(parts: list[Part], dice: list[int]) -> Total:
    faces, value, terms = iter(dice), 0, []
    for part in parts:
        values = [next(faces) for _ in range(part.count)] if part.sides else [part.count]
        value += part.sign * sum(values)
        terms.append((part.sign, str(values) if part.sides else str(part.count)))
    return Total(written(parts), value, _sum(terms))


def add_up(parts: list[Part], dice: list[int]) -> Verdict:
    total = total_of(parts, dice)
    headline = f"Total {number(total.value)}"
    return Verdict(outcome=Outcome.DONE, headline=headline, working=total.working)
