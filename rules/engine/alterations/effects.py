"""What a sheet's traits, abilities and statuses do. Whatever they can change asks here.

No code names a trait, an ability or a status.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from rules.engine.alterations.changes import Changes
from rules.engine.alterations.names import plain
from rules.engine.alterations.rows import EffectRow
from rules.engine.errors import Refused
from rules.engine.formulas import name_key, parse
from rules.engine.gear import equipped
from rules.engine.names import tidy
from rules.engine.remembered import remembered
from rules.engine.row import Row
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.terms import Term
from rules.engine.traits.held import held
from rules.engine.wording import signed

POINTS = "Points"
"""A trait's points, or a status's level."""


@dataclass(frozen=True)
class Alteration:
    """One effect, as it stands on one sheet."""

    label: str
    """The name of its trait, ability or status."""
    amount: int
    """0 where the effect takes a formula, which its reader works out."""
    subject: str
    """The effect's own or, without one, the pick."""
    pick: str
    formula: str = ""
    points: int = 0
    item: str = ""
    """The key of the gear whose ability it is."""
    status: str = ""
    """The status that it comes of, as the sheet spells it."""

    def is_about(self, row: Row) -> bool:
        """Under the row's present name or its first one."""
        return name_key(self.subject) in (name_key(row.key), name_key(row.name))


@dataclass(frozen=True)
class Source:
    """A trait, an ability or a status on a sheet."""

    label: str
    rows: tuple[EffectRow, ...]
    pick: str = ""
    points: int = 0
    item: str = ""
    status: str = ""

    def effects(self, changes: Changes) -> Iterator[Alteration]:
        for row in self.rows:
            if row.changes is changes:
                amount = 0 if changes.takes == "formula" else _amount(row.amount, self.points)
                rest = (self.pick, row.amount, self.points, self.item, self.status)
                yield Alteration(self.label, amount, row.subject or self.pick, *rest)


def effects(book: Rulebook, sheet: Sheet, changes: Changes) -> list[Alteration]:
    if changes not in book.changes:
        return []
    return [effect for source in _sources(book, sheet) for effect in source.effects(changes)]


@remembered
def _sources(book: Rulebook, sheet: Sheet) -> list[Source]:
    sources = _traits_and_abilities(book, sheet)
    names = [*sheet.statuses, *_derived(book, sheet, sources)]
    statuses = {
        plain(source.label): source
        for name in reversed(names)
        if (source := status_source(book, name, sheet.statuses.get(name, 0)))
    }
    # PostgreSQL keeps no order of keys, and a sum should read the same everywhere.
    return sources + [statuses[name] for name in sorted(statuses)]


def effects_on(book: Rulebook, sheet: Sheet, changes: Changes, row: Row) -> list[Alteration]:
    return [effect for effect in effects(book, sheet, changes) if effect.is_about(row)]


def about(found: list[Alteration], *words: str) -> list[Alteration]:
    """Those that are about one of these, or about everything."""
    wanted = {"", *map(plain, words)}
    return [each for each in found if plain(each.subject) in wanted]


def status_source(book: Rulebook, name: str, level: int = 0) -> Source | None:
    found = book.status_names.find(name)
    return Source(found.name, found.row.effects, found.pick, level, status=name) if found else None


@lru_cache(maxsize=1024)
def ability_names(text: str) -> tuple[str, ...]:
    return tuple(name for part in re.split(r"[,;\n]", text) if (name := tidy(part).rstrip(".")))


@remembered
def _traits_and_abilities(book: Rulebook, sheet: Sheet) -> list[Source]:
    traits = held(book, sheet, lambda trait: bool(trait.effects))
    sources = [Source(h.trait.name, h.trait.effects, h.pick, h.points) for h in traits]
    whole = {key: item.abilities for key, item in equipped(sheet).items() if not item.condition}
    texts = {"": sheet.abilities} | whole
    return sources + [
        Source(found.name, found.row.effects, found.pick, item=key)
        for key, text in texts.items()
        if text
        for name in ability_names(text)
        if (found := book.ability_names.find(name))
    ]


def _derived(book: Rulebook, sheet: Sheet, sources: list[Source]) -> list[str]:
    given = [effect for source in sources for effect in source.effects(Changes.STATUS)]
    given += [
        effect
        for source in sources
        for effect in source.effects(Changes.SOS_STATUS)
        if 0 < sheet.hp * 100 <= sheet.max_hp * effect.amount
    ]
    return list(dict.fromkeys(status_name(book, each.subject) for each in given if each.subject))


def derived_statuses(book: Rulebook, sheet: Sheet) -> list[str]:
    """Those that are not written on the sheet and that nothing cures."""
    return _derived(book, sheet, _traits_and_abilities(book, sheet))


def status_name(book: Rulebook, name: str) -> str:
    """As the book spells it, if it knows it."""
    found = book.status_names.find(name)
    return found.name if found else tidy(name)


def _amount(formula: str, points: int) -> int:
    """One that has no value for these points does nothing, since every page would ask."""
    try:
        return parse(formula or "0").work_out({POINTS: points}).value
    except Refused:
        return 0


def percent_terms(amount: int, percents: Iterable[Alteration]) -> list[Term]:
    """What each percentage adds to an amount. They add up, and the sum rounds down once."""
    terms, percent, so_far = [], 100, amount
    for effect in percents:
        percent += effect.amount
        now = amount * max(percent, 0) // 100
        terms.append(Term(f"{effect.label} {signed(effect.amount)}%", now - so_far))
        so_far = now
    return terms
