"""What a formula can come to, before its dice are cast."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement, product

from rules.engine.errors import Refused
from rules.engine.formulas.formula import (
    OPERATIONS,
    Constant,
    Dice,
    Formula,
    Name,
    Names,
    Node,
    nodes,
)
from rules.engine.sheet import HIGHEST_AMOUNT
from rules.engine.wording import number

MOST_CASES = 20_000
"""How many an average may count, unless it follows from the dice's own."""
_LINEAR = ("+", "−", "×", "negate", "()")

Exact = int | Fraction
Weights = Counter[Exact]


@dataclass(frozen=True)
class Spread:
    lowest: int
    highest: int
    average: Fraction | None
    """None if it has too many cases to count."""

    def __str__(self) -> str:
        if self.lowest == self.highest:
            return number(self.lowest)
        span = f"{number(self.lowest)} to {number(self.highest)}"
        if self.average is None:
            return span
        average = f"{float(self.average):.1f}".removesuffix(".0").replace("-", "−")
        return f"{span}, {average} on average"


class _TooManyCasesError(Exception):
    pass


def range_of(formula: Formula, known: Names) -> tuple[int, int]:
    """Refuses a formula that some throw would spoil, so call it before any die is cast."""
    lowest, highest = map(math.floor, _ends(formula.root, _values(formula, known)))
    if max(-lowest, highest) > HIGHEST_AMOUNT:
        raise Refused(f"It can come to more than {HIGHEST_AMOUNT:,}.", "formula")
    return lowest, highest


def spread_of(formula: Formula, known: Names) -> Spread:
    """Its `range_of`, and its average."""
    (lowest, highest), values = range_of(formula, known), _values(formula, known)
    if all(map(_keeps_averages, nodes(formula.root))):
        return Spread(lowest, highest, _average(formula.root, values))
    try:
        weights = _Counting(values).of(formula.root)
    except _TooManyCasesError:
        return Spread(lowest, highest, None)
    summed = sum(math.floor(value) * weight for value, weight in weights.items())
    return Spread(lowest, highest, Fraction(summed, weights.total()))


def _values(formula: Formula, known: Names) -> Names:
    return {typed: known[name] for typed, name in formula.names_in(known).items()}


def _fixed(node: Constant | Name, values: Names) -> Exact:
    return node.value if isinstance(node, Constant) else values[node.text]


def _ends(node: Node, values: Names) -> tuple[Exact, Exact]:
    """Each die appears once, so an operation's ends come from those of its parts."""
    if isinstance(node, Constant | Name):
        return _fixed(node, values), _fixed(node, values)
    if isinstance(node, Dice):
        kept = abs(node.keep) or node.count
        return kept, kept * node.sides
    ends, operation = [_ends(part, values) for part in node.parts], OPERATIONS[node.symbol]
    if node.symbol == "÷" and ends[1][0] <= 0 <= ends[1][1]:
        raise Refused("It can divide by zero. Divide by max(1, …) instead.", "formula")
    corners = zip(*ends, strict=True) if node.symbol in ("min", "max") else product(*ends)
    found = [operation(*corner) for corner in corners]
    return min(found), max(found)


def _keeps_averages(node: Node) -> bool:
    if isinstance(node, Constant):
        return node.text.isdigit()
    return (
        not node.keep
        if isinstance(node, Dice)
        else isinstance(node, Name) or node.symbol in _LINEAR
    )


def _average(node: Node, values: Names) -> Fraction:
    if isinstance(node, Constant | Name):
        return Fraction(_fixed(node, values))
    if isinstance(node, Dice):
        return Fraction(node.count * (node.sides + 1), 2)
    return Fraction(OPERATIONS[node.symbol](*(_average(part, values) for part in node.parts)))


class _Counting:
    """Counts the ways to each value."""

    def __init__(self, values: Names) -> None:
        self.values, self.cases_left = values, MOST_CASES

    def _spend(self, cases: int) -> None:
        self.cases_left -= cases
        if self.cases_left < 0:
            raise _TooManyCasesError

    def of(self, node: Node) -> Weights:
        if isinstance(node, Constant | Name):
            return Counter([_fixed(node, self.values)])
        if isinstance(node, Dice):
            return self._kept(node) if node.keep else self._summed(node)
        return self._combined(node.symbol, [self.of(part) for part in node.parts])

    def _combined(self, symbol: str, parts: list[Weights]) -> Weights:
        self._spend(math.prod(map(len, parts)) * max(len(parts) - 1, 1))
        found: Weights = Counter()
        for case in product(*(part.items() for part in parts)):
            values, weights = zip(*case, strict=True)
            found[OPERATIONS[symbol](*values)] += math.prod(weights)
        return found

    def _summed(self, dice: Dice) -> Weights:
        self._spend(dice.sides)
        one: Weights = Counter(range(1, dice.sides + 1))
        found = one
        for _ in range(dice.count - 1):
            found = self._combined("+", [found, one])
        return found

    def _kept(self, dice: Dice) -> Weights:
        self._spend(math.comb(dice.sides + dice.count - 1, dice.count) * dice.count)
        found: Weights = Counter()
        for faces in combinations_with_replacement(range(1, dice.sides + 1), dice.count):
            repeats = math.prod(map(math.factorial, Counter(faces).values()))
            found[dice.total(faces)] += math.factorial(dice.count) // repeats
        return found
