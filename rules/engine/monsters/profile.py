"""Works a monster out under a rulebook, and makes its sheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from typing import Any

from rules.engine.actions.action import Action
from rules.engine.columns import cells
from rules.engine.errors import Refused
from rules.engine.formulas import name_key, parse
from rules.engine.monsters.facts import Fact, Facts, Part, choices_of, slot_key
from rules.engine.monsters.loot import GIL, Thing, things
from rules.engine.monsters.monster import Monster
from rules.engine.monsters.rows import DROPS, POINTS
from rules.engine.names import find, fold
from rules.engine.rulebook import Choice
from rules.engine.sheet import Item, Sheet
from rules.engine.statistics import LONGEST_CHAIN, TYPED, without_dice

UNTYPED = "Monster"
"""The type of one whose rulebook has no types."""
_DECIMAL = re.compile(r"[+-]?\d{1,9}(\.\d{1,4})?")


class _Factor(Fraction):
    """Exact in a formula, and written in its working as 1.5, not 3/2."""

    def __str__(self) -> str:
        return str(Decimal(self.numerator) / self.denominator)


@dataclass(frozen=True)
class Worked:
    value: int
    working: str = ""
    """Its sum. Empty for one that is neither typed nor worked out."""


class Profile:
    """With no level, whatever is left out counts as 0. With one, attributes share its points."""

    def __init__(self, facts: Facts, monster: Monster) -> None:
        self.facts, self.book, self.monster = facts, facts.book, monster
        self._worked: dict[str, Worked] = {}
        self._waiting: list[str] = []

    def typed(self, key: str) -> str:
        return self.monster.facts.get(key, "")

    def choice(self, fact: Fact) -> Choice:
        return fact.choice(self.typed(fact.key)) or fact.choices[0]

    def text(self, key: str) -> str:
        fact = self.facts.by_key.get(key)
        return self.choice(fact).name if fact and fact.choices else self.typed(key)

    def value(self, key: str) -> int:
        return self.worked(self.facts.by_key[key]).value if key in self.facts.by_key else 0

    def worked(self, fact: Fact) -> Worked:
        """Refuses one whose formula is at fault."""
        if fact.key not in self._worked:
            if fact.key in self._waiting or len(self._waiting) > LONGEST_CHAIN:
                raise Refused(f"The rulebook’s formula for a monster’s {fact.name} needs itself.")
            self._waiting.append(fact.key)
            try:
                self._worked[fact.key] = self._work_out(fact)
            finally:
                self._waiting.pop()
        return self._worked[fact.key]

    def _work_out(self, fact: Fact) -> Worked:
        if fact.choices:
            return Worked(int(self._named(fact, "")), self.choice(fact).name)
        if re.fullmatch(r"-?\d+", self.typed(fact.key)):
            return Worked(int(self.typed(fact.key)), TYPED)
        return self.untyped(fact)

    def untyped(self, fact: Fact) -> Worked:
        """What a number comes to with nothing typed in its place."""
        if fact.formula:
            formula, names = without_dice(parse(fact.formula)), self.facts.in_formulas
            used = formula.names_in(names, f"It is in the rule for a monster’s {fact.name}.")
            values: Any = {name: self._named(*names[name]) for name in used.values()}
            result = formula.work_out(values)
            least = min(fact.lowest, 0)
            return Worked(min(max(result.value, least), fact.highest), result.working)
        if fact.part is Part.ATTRIBUTES and self.typed("level"):
            return self._share(fact)
        return Worked(0)

    def _named(self, fact: Fact, column: str) -> int | Fraction:
        if not fact.choices:
            return self.worked(fact).value
        text = self._cell(fact, column) if column else self.choice(fact).name
        text = text.replace("−", "-")
        return _Factor(text) if _DECIMAL.fullmatch(text) else 0

    def _cell(self, fact: Fact, column: str) -> str:
        return cells(self.choice(fact).values).get(name_key(column), "")

    @cached_property
    def attributes(self) -> list[Fact]:
        return [fact for fact in self.facts if fact.part is Part.ATTRIBUTES]

    def _share(self, fact: Fact) -> Worked:
        if added := self.book.attributes.get(fact.key):
            return Worked(added.start, "What everyone starts with")
        own = [each.key for each in self.attributes if each.key not in self.book.attributes]
        sharing = [key for key in own if key == fact.key or not self.typed(key)]
        left = self.value(POINTS) - sum(self.value(key) for key in own if key not in sharing)
        each, odd = divmod(max(left, 0), len(sharing))
        share = min(max(each + (sharing.index(fact.key) < odd), 1), fact.highest)
        return Worked(share, f"An even share of the {max(left, 0)} points left")

    @property
    def abilities(self) -> str:
        """Its own, and those that come with its choices, as a Boss's immunity does."""
        free = (self._cell(fact, "Abilities") for fact in self.facts if fact.choices)
        parts = (
            part.strip() for text in (self.typed("abilities"), *free) for part in text.split(",")
        )
        return ", ".join(dict.fromkeys(filter(None, parts)))

    def sheet(self) -> Sheet:
        statistics = (row for row in self.book.statistics.values() if not row.retired)
        carried = things(self.typed("carries"))
        hp, mp = self.value("hp"), self.value("mp")
        return Sheet(
            monster=self.text("type") or UNTYPED,
            category=self.text("category"),
            level=self.value("level") or 1,
            attributes={fact.key: self.value(fact.key) for fact in self.attributes},
            numbers={row.name: n for row in statistics if (n := self.value(row.key))},
            skills=dict(self.monster.skills),
            actions={_key_of(action): action for action in self.monster.actions},
            abilities=self.abilities,
            hp=hp,
            max_hp=hp,
            mp=mp,
            max_mp=mp,
            gil=min(
                sum(t.count for t in carried if t.name == GIL), self.facts.by_key["gil"].highest
            ),
            items={f"carried-{n}": self._item(t) for n, t in enumerate(carried) if t.name != GIL},
            reward_xp=self.value("xp"),
            reward_gil=self.value("gil"),
            drops=tuple(self._drops()),
            notes=self.typed("notes"),
        )

    def _item(self, thing: Thing) -> Item:
        key = find(self.book.wares, thing.name) or find(
            self.book.wares, thing.name.removesuffix("s")
        )
        item = self.book.wares[key].item() if key else Item(name=thing.name)
        return replace(item, quantity=thing.count)

    def _drops(self) -> Iterator[Thing]:
        for slot in choices_of(self.book, DROPS):
            for thing in things(self.typed(slot_key(slot.key))):
                yield replace(thing, slot=slot.key, chance=100)
        yield from things(self.typed("drops"))


def _key_of(action: Action) -> str:
    """By its name, so that removing another action does not move it."""
    return sha256(fold(action.name).encode()).hexdigest()[:12]
