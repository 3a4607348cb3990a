"""A formula as a tree, and what it comes to. Arithmetic is exact, and rounds down at the end."""

import math
import operator
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher, get_close_matches
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from rules.engine.errors import Refused
from rules.engine.sheet import HIGHEST_AMOUNT
from rules.engine.terms import Term, total
from rules.engine.wording import number

Names = Mapping[str, int]
"""The values that a formula may name. A name is matched by its `name_key`."""

OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": Fraction,
    "negate": operator.neg,
    "()": operator.pos,
    "min": min,
    "max": max,
    "floor": math.floor,
    "ceil": math.ceil,
}
SIGNS = {"+": 1, "−": -1}
BY_ZERO = "It divides by zero."


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """M.EVA, m eva and m_eva are one name."""
    return "".join(letter for letter in name.casefold() if letter.isalnum())


@dataclass(frozen=True)
class Constant:
    text: str

    @property
    def value(self) -> int | Fraction:
        return int(self.text) if self.text.isdecimal() else Fraction(self.text)


@dataclass(frozen=True)
class Name:
    text: str
    place: int


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    keep: int = 0
    """How many of the highest count or, if negative, of the lowest. 0 is all."""

    def __str__(self) -> str:
        kept = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count}d{self.sides}{kept}"

    def total(self, faces: Sequence[int]) -> int:
        return sum(sorted(faces, reverse=self.keep > 0)[: abs(self.keep) or None])


@dataclass(frozen=True)
class Operation:
    symbol: str
    """A key of `OPERATIONS`."""
    parts: tuple["Node", ...]

    def written(self, parts: Sequence[str]) -> str:
        if self.symbol in "+−×÷":
            return f" {self.symbol} ".join(parts)
        if self.symbol == "negate":
            return f"−{parts[0]}"
        return f"{self.symbol.strip('()')}({', '.join(parts)})"


Node = Constant | Name | Dice | Operation


def nodes(node: Node) -> Iterator[Node]:
    """From left to right."""
    yield node
    for part in node.parts if isinstance(node, Operation) else ():
        yield from nodes(part)


def pointing(text: str, place: int) -> str:
    return f"“{text[:place]}▸{text[place:]}”"


@dataclass(frozen=True)
class Result:
    value: int
    working: str
    """With its values and dice filled in: (Level 3 + AGI 7) × 3."""
    terms: tuple[Term, ...]
    """The parts that it adds up."""


@dataclass(frozen=True)
class Formula:
    text: str
    """As it was typed."""
    root: Node

    def __str__(self) -> str:
        return _written(self.root, {})

    def spelled(self, known: Iterable[str]) -> str:
        """With its names as `known` has them."""
        return _written(self.root, self.names_in(known))

    def replacing(self, names: Mapping[str, Node]) -> "Formula":
        """With other parts in place of some names, each given by its `name_key`."""

        def swapped(node: Node) -> Node:
            if isinstance(node, Operation):
                return replace(node, parts=tuple(map(swapped, node.parts)))
            return names.get(name_key(node.text), node) if isinstance(node, Name) else node

        swaps = (name_key(each.text) in names for each in self._names)
        return replace(self, root=swapped(self.root)) if any(swaps) else self

    def pruned(self, known: Names) -> "Formula":
        """Without the terms of 0 and factors of 1 that these values give. It has no dice."""
        work = _Work(self.names_in(known), known, iter(()))

        def kept(node: Node) -> Node:
            if not isinstance(node, Operation):
                return node
            parts = tuple(map(kept, node.parts))
            if node.symbol == "()" and not isinstance(parts[0], Operation):
                return parts[0]
            neutral = {"+": 0, "−": 0, "×": 1}.get(node.symbol)
            # A bare name stays, since "Quantity 1" still says what the sum depends on.
            if isinstance(parts[-1], Name) or work.of(parts[-1])[0] != neutral:
                return replace(node, parts=parts)
            return parts[0]

        return replace(self, root=kept(self.root))

    def brief(self, known: Names) -> str:
        """With all but its dice worked out: 36 + d8."""
        spellings = self.names_in(known)
        values = {typed: number(known[name]) for typed, name in spellings.items()}
        work, fixed, rolled = _Work(spellings, known, iter(())), Fraction(), ""
        for sign, node in _addends(self.root):
            if any(isinstance(each, Dice) for each in nodes(node)):
                rolled += f" {'+' if sign > 0 else '−'} {_written(node, values)}"
            else:
                fixed += sign * work.of(node)[0]
        return re.sub(r"\b1d", "d", number(math.floor(fixed)) + rolled).removeprefix("0 + ")

    @cached_property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die to cast."""
        groups = (node for node in nodes(self.root) if isinstance(node, Dice))
        return tuple(group.sides for group in groups for _ in range(group.count))

    @property
    def names(self) -> list[str]:
        """As they were typed."""
        return [node.text for node in self._names]

    @cached_property
    def _names(self) -> tuple[Name, ...]:
        return tuple(node for node in nodes(self.root) if isinstance(node, Name))

    def names_in(self, known: Iterable[str], otherwise: str = "") -> dict[str, str]:
        """Each name that it uses, as typed, with its spelling in `known`. Refuses any other.

        `otherwise` is the advice for a name that is like none of them.
        """
        spellings, found = _by_key(tuple(known)), {}
        for node in self._names:
            if (key := name_key(node.text)) not in spellings:
                near = _nearest(key, spellings)
                hint = f"Did you mean {spellings[near]}?" if near else otherwise
                where = pointing(self.text, node.place)
                text = f"Nothing here is called {node.text}, in {where}. {hint}"
                raise Refused(text.strip(), "formula")
            found[node.text] = spellings[key]
        return found

    def values_in(self, known: Names) -> dict[str, int]:
        """Only those that it needs, to keep with it until its dice are cast."""
        return {name: known[name] for name in self.names_in(known).values()}

    def work_out(self, known: Names, faces: Sequence[int] = ()) -> Result:
        """`faces` has one for each of `dice`."""
        assert len(faces) == len(self.dice)
        work = _Work(self.names_in(known), known, iter(faces))
        parts = [(sign, *work.of(node)) for sign, node in _addends(self.root)]
        value = math.floor(sum(sign * amount for sign, amount, _ in parts))
        if abs(value) > HIGHEST_AMOUNT:
            raise Refused(f"It comes to more than {HIGHEST_AMOUNT:,}.", "formula")
        terms = [Term(text, sign * math.floor(amount)) for sign, amount, text in parts]
        if rest := value - total(terms):
            terms.append(Term("Fractions", rest))
        working = " ".join(f"{'+' if sign > 0 else '−'} {text}" for sign, _, text in parts)
        return Result(value, working.removeprefix("+ "), tuple(terms))


@lru_cache(maxsize=256)
def _by_key(names: tuple[str, ...]) -> Mapping[str, str]:
    return {name_key(name): name for name in names}


def _nearest(key: str, keys: Iterable[str]) -> str:
    """Of two that are as near, the one that starts alike: AGY is AGI rather than MAG."""

    def nearness(other: str) -> tuple[float, bool]:
        return SequenceMatcher(None, other, key).ratio(), other[:1] == key[:1]

    return max(get_close_matches(key, keys, n=5, cutoff=0.65), key=nearness, default="")


def _addends(node: Node) -> list[tuple[int, Node]]:
    if isinstance(node, Operation) and node.symbol in SIGNS:
        return [*_addends(node.parts[0]), (SIGNS[node.symbol], node.parts[1])]
    return [(1, node)]


def _written(node: Node, spellings: Mapping[str, str]) -> str:
    if isinstance(node, Operation):
        return node.written([_written(part, spellings) for part in node.parts])
    return str(node) if isinstance(node, Dice) else spellings.get(node.text, node.text)


@dataclass(frozen=True)
class _Work:
    spellings: Mapping[str, str]
    known: Names
    faces: Iterator[int]

    def of(self, node: Node) -> tuple[int | Fraction, str]:
        match node:
            case Constant(text):
                return node.value, text
            case Name(text):
                name = self.spellings[text]
                return (value := self.known[name]), f"{name} {number(value)}"
            case Dice():
                faces = [next(self.faces) for _ in range(node.count)]
                kept = f" keeps {node.total(faces)}" if node.keep else ""
                return node.total(faces), f"{faces}{kept}"
        values, texts = zip(*map(self.of, node.parts), strict=True)
        if node.symbol == "÷" and not values[1]:
            raise Refused(BY_ZERO, "formula")
        return OPERATIONS[node.symbol](*values), node.written(texts)
