"""The checks that span the rows of one table, however the rows were edited."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from rules.engine.formula_checks import broken_chains
from rules.engine.names import fold
from rules.engine.numbers import objections
from rules.engine.systems import SYSTEMS
from rules.models import (
    Ability,
    AbilityEffect,
    Bonus,
    CostStep,
    Input,
    LevelFormula,
    Number,
    Reward,
    Skill,
    Spell,
    Statistic,
    Status,
    StatusEffect,
    TraitEffect,
    Use,
    Ware,
)
from rules.models.base import NamedRow, Row

# A page posts every field of its tables, and Django reads at most 1,000 fields.
MOST_ROWS: dict[type[Row], int] = {
    Skill: 500,
    Use: 15,
    Input: 15,
    Reward: 30,
    Bonus: 30,
    Ware: 2000,
    Spell: 1000,
    TraitEffect: 30,
    Status: 300,
    StatusEffect: 30,
    Ability: 300,
    AbilityEffect: 30,
    LevelFormula: 300,
}


def room_for(model: type[Row]) -> int:
    return MOST_ROWS.get(model, 100)


class Clash(NamedTuple):
    rows: Sequence[Any]
    field: str
    message: str


def clashes(model: type[Row], rows: Sequence[Any]) -> Iterator[Clash]:
    """`rows` is one parent's table as it would stand after saving, retired rows included."""
    most = room_for(model)
    if len(rows) > most:
        plural = model._meta.verbose_name_plural
        yield Clash(
            rows[most:], "name", f"There is room for {most} {plural}, retired ones included."
        )
    if issubclass(model, NamedRow):
        yield from _same_names(rows)
    if model is Use and len(plain := [row for row in rows if row.plain and not row.retired]) > 1:
        yield Clash(plain, "plain", "Only one use can be the skill's plain roll.")
    if model is LevelFormula:
        yield from _same_levels(rows)
    if model is CostStep:
        yield from _broken_chart(rows)
    if model is Statistic:
        by_key = {row.key: row for row in rows}
        for each in broken_chains([as_frozen(row) for row in rows]):
            yield Clash([by_key[each.key]], each.field, each.text)
    if model is Number and rows:
        by_key, declared = {row.key: row for row in rows}, SYSTEMS[rows[0].book.system].numbers
        for key, text in objections(declared, {row.key: row.value for row in rows}).items():
            yield Clash([by_key[key]], "value", text)


def as_frozen(row: Any) -> Any:
    """The engine's form of a row that has no tables of its own."""
    return row.frozen(**{field.name: getattr(row, field.name) for field in fields(row.frozen)})


def _same_names(rows: Sequence[Any]) -> Iterator[Clash]:
    seen: dict[str, Any] = {}
    for row in rows:
        first = seen.setdefault(fold(row.name), row)
        if first is not row:
            hint = "It is retired: bring it back." if first.retired else "Give each its own name."
            yield Clash((first, row), "name", f"“{first.name}” already exists. {hint}")


def _same_levels(rows: Sequence[Any]) -> Iterator[Clash]:
    seen: dict[tuple[str, int], Any] = {}
    for row in (row for row in rows if not row.retired):
        if (first := seen.setdefault((row.gives, row.from_level), row)) is not row:
            yield Clash((first, row), "from_level", f"“{first}” already exists. Edit that one.")


def _broken_chart(rows: Sequence[Any]) -> Iterator[Clash]:
    if len({row.level for row in rows}) < len(rows):
        yield Clash(rows, "level", "Each Skill Level can be in the chart only once.")
    levels = {row.level for row in rows if not row.retired}
    if missing := set(range(1, max(levels, default=1) + 1)) - levels:
        yield Clash(rows, "level", f"The chart has a gap: SL {min(missing)} needs a cost.")
