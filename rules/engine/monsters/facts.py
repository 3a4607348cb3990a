"""All that can be said of a monster under a rulebook: in a line, a spreadsheet or the editor."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from rules.engine.columns import columns
from rules.engine.errors import Refused
from rules.engine.formulas import name_key
from rules.engine.monsters.loot import GIL, things
from rules.engine.monsters.rows import DROPS, MonsterValue
from rules.engine.names import LONGEST_NAME, tidy
from rules.engine.rulebook import Choice, Rulebook
from rules.engine.sheet import HIGHEST_AMOUNT, HIGHEST_LEVEL, HIGHEST_SCORE, LONGEST_NOTE
from rules.engine.systems import SYSTEMS

LONGEST_NOTES = 5000
_WHOLE = re.compile(r"[+-]?(\d{1,10}|\d{1,3}([, ]\d{3}){1,3})(\.00?)?")


class Kind(StrEnum):
    NUMBER = "number"
    CHOICE = "choice"
    NAME = "name"
    LIST = "list"
    THINGS = "things"
    NOTES = "notes"


class Part(StrEnum):
    """Where a fact stands in the editor."""

    BASICS = "basics"
    ATTRIBUTES = "attributes"
    BUILD = "build"
    STATISTICS = "statistics"
    NATURE = "nature"
    WORTH = "worth"
    SPOILS = "spoils"
    NOTES = "notes"


@dataclass(frozen=True)
class Fact:
    key: str
    name: str
    part: Part
    kind: Kind = Kind.NUMBER
    aliases: tuple[str, ...] = ()
    lowest: int = 0
    highest: int = HIGHEST_AMOUNT
    formula: str = ""
    choices: tuple[Choice, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, self.key, *self.aliases

    def choice(self, text: str) -> Choice | None:
        wanted = tidy(text).casefold().removesuffix(".0")
        return next((c for c in self.choices if wanted in (c.name.casefold(), c.key)), None)

    def clean(self, text: str) -> str:
        """As it is stored. Empty stands for not typed."""
        text = text.strip() if self.kind is Kind.NOTES else tidy(text)
        try:
            return text and self._clean(text)
        except Refused as refusal:
            raise Refused(f"{self.name}: {refusal}", self.key) from None

    def _clean(self, text: str) -> str:
        if self.kind is Kind.NUMBER:
            return str(whole_number(text, self.lowest, self.highest))
        if self.kind is Kind.CHOICE:
            if choice := self.choice(text.replace(",", ".")) or self.choice(text):
                return choice.key
            raise Refused(f"Choose from {', '.join(each.name for each in self.choices)}.")
        longest = {Kind.NAME: LONGEST_NAME, Kind.NOTES: LONGEST_NOTES}.get(self.kind, LONGEST_NOTE)
        if len(text) > longest:
            raise Refused(f"Write at most {longest:,} characters.")
        if self.kind is Kind.THINGS:
            gil = any(thing.name == GIL for thing in things(text))
            if gil and self.key != "carries":
                raise Refused("This is only for items. Gil has a place of its own.")
        return text

    def written(self, stored: str) -> str:
        """The other way round from `clean`."""
        return choice.name if (choice := self.choice(stored)) else stored


def whole_number(text: str, lowest: int, highest: int, label: str = "") -> int:
    plain = text.replace("−", "-").replace("–", "-").removesuffix("%").strip()
    if _WHOLE.fullmatch(plain):
        value = int(re.sub("[, ]", "", plain.partition(".")[0]))
        if lowest <= value <= highest:
            return value
    span = f"{lowest:,} to {highest:,}".replace("-", "−")
    raise Refused(f"{label and f'{label}: '}Type a whole number from {span}.")


class Facts:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.by_key = {fact.key: fact for fact in _common(book)}
        for row in book.monster_values.values():
            if not row.retired:
                fact = self._with_rule(row)
                self.by_key[fact.key] = fact
        self._by_name = _by_name(self)

    def __iter__(self) -> Iterator[Fact]:
        return iter(self.by_key.values())

    def find(self, name: str) -> Fact | None:
        return self._by_name.get(name_key(name))

    @cached_property
    def in_formulas(self) -> dict[str, tuple[Fact, str]]:
        """What a formula can name: a fact or, as in "Type XP", a column of its choice."""
        names: dict[str, tuple[Fact, str]] = {}
        for fact in self:
            if fact.kind in (Kind.NUMBER, Kind.CHOICE):
                headings = {column for each in fact.choices for column in columns(each.values)}
                # The key outlasts a renaming.
                for name in (fact.key.replace("-", " ").title(), fact.name):
                    names |= {f"{name} {column}": (fact, column) for column in sorted(headings)}
                    names[name] = fact, ""
        return dict({name_key(name): (name, source) for name, source in names.items()}.values())

    def _with_rule(self, row: MonsterValue) -> Fact:
        known = _by_name(self)
        fact = known.get(name_key(row.name)) or known.get(name_key(row.key))
        fact = fact or Fact(row.key, row.name, Part.BUILD, lowest=-HIGHEST_AMOUNT)
        if choices := choices_of(self.book, row.table):
            return replace(fact, kind=Kind.CHOICE, choices=choices)
        return replace(fact, formula=row.formula)


def choices_of(book: Rulebook, key: str) -> tuple[Choice, ...]:
    table = book.tables.get(key)
    return tuple(c for c in table.choices if not c.retired) if table and not table.retired else ()


def slot_key(slot: str) -> str:
    return f"{slot}-drop"


def _by_name(facts: Iterable[Fact]) -> dict[str, Fact]:
    """An alias never hides a name."""
    facts = list(facts)
    aliases = {name_key(name): fact for fact in facts for name in fact.names}
    return aliases | {name_key(fact.name): fact for fact in facts}


def _common(book: Rulebook) -> Iterator[Fact]:
    yield Fact("level", "Level", Part.BASICS, Kind.NUMBER, ("Lv", "Lvl", "L"), 1, HIGHEST_LEVEL)
    yield Fact("type", "Type", Part.BASICS, Kind.NAME, ("Rank",))
    yield Fact("category", "Category", Part.BASICS, Kind.NAME, ("Family", "Kind"))
    for short, name in SYSTEMS[book.system].attributes_in(book).items():
        yield Fact(short, short, Part.ATTRIBUTES, Kind.NUMBER, (name,), 1, HIGHEST_SCORE)
    yield Fact("hp", "HP", Part.STATISTICS, aliases=("Max HP", "Hit Points", "Health"), lowest=1)
    yield Fact("mp", "MP", Part.STATISTICS, aliases=("Max MP", "Magic Points"))
    for row in book.statistics.values():
        if not row.retired:
            yield Fact(row.key, row.name, Part.STATISTICS, Kind.NUMBER, row.aliases, -9999, 99_999)
    yield Fact("abilities", "Abilities", Part.NATURE, Kind.LIST, ("Ability", "Reactions"))
    yield Fact("xp", "XP", Part.WORTH, aliases=("EXP", "Experience"))
    yield Fact("gil", "Gil", Part.WORTH, aliases=("G",))
    for slot in choices_of(book, DROPS):
        yield Fact(slot_key(slot.key), f"{slot.name} drop", Part.SPOILS, Kind.THINGS, (slot.name,))
    yield Fact("drops", "Drops", Part.SPOILS, Kind.THINGS, ("Drop", "Loot"))
    yield Fact("carries", "Carries", Part.SPOILS, Kind.THINGS, ("Steal", "Steals", "Carrying"))
    yield Fact("notes", "Notes", Part.NOTES, Kind.NOTES, ("Note", "Description"))
