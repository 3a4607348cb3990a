"""Whether a fight is fair, by the XP that it pays for each level of the party."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.numbers import Number
from rules.engine.rulebook import Rulebook
from rules.engine.wording import number

_HINT = "XP, for each level of each character"
FAIR_FROM = Number("fair_xp_from", "A fair fight pays at least", "Monsters", 1, 100_000, _HINT)
FAIR_TO = Number(
    "fair_xp_to", "A fair fight pays at most", "Monsters", 1, 100_000, _HINT, at_least=FAIR_FROM
)


@dataclass(frozen=True)
class Fairness:
    word: str
    working: str


def fairness(book: Rulebook, xp: int, levels: Sequence[int]) -> Fairness | None:
    """None if the rulebook has no such measure, or there is nothing to measure."""
    if FAIR_FROM.key not in book.numbers or not (xp and levels):
        return None
    least, most = (each(book) * sum(levels) for each in (FAIR_FROM, FAIR_TO))
    word = "Easy" if xp < least else "Hard" if xp > most else "Fair"
    rate = f"{FAIR_FROM(book)} to {FAIR_TO(book)} for each of the party’s {sum(levels)} levels"
    return Fairness(word, f"A fair fight pays {number(least)} to {number(most)} XP: {rate}")
