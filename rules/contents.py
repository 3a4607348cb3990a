"""A rulebook as plain values by path, in which a release, a stored book and a file can be compared.

A path is tables and keys by turns: ("skills", "heal", "uses", "revive").
"""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from functools import cache
from typing import Any

from rules.engine import rulebook as engine
from rules.models import ROW_MODELS, CostStep, Row, Rulebook, children_of
from rules.models.base import POSITION_STEP
from rules.models.jobs import MAXIMUM_FIELDS

Path = tuple[str, ...]
Values = dict[str, Any]
"""One row's columns, in the form in which both a column and JSON give them back."""
Contents = dict[Path, Values]
"""Each row comes after its parent."""


@cache
def edited_fields(model: Any) -> tuple[str, ...]:
    return tuple(f.name for f in model._meta.fields if f.editable and not f.is_relation)


def model_at(path: Path) -> Any:
    """The kind of row at a path, or in the table that it ends with."""
    return _model_of(path[::2])


@cache
def _model_of(sections: Path) -> Any:
    if not sections:
        return Rulebook
    tables = children_of(_model_of(sections[:-1]))
    return next(model for model in tables if model.section() == sections[-1])


def values_of(row: Row) -> Values:
    return {name: getattr(row, name) for name in edited_fields(type(row))}


def stored_rows(book: Rulebook) -> list[Any]:
    """Each comes after its parent, which it reaches with no query."""
    found: dict[Any, Any] = {book.pk: book}
    for model in ROW_MODELS:
        for row in model.objects.of(book):
            # Without the lock, a row can be newer than the list of its parents.
            if row.parent_id in found:
                setattr(row, model.parent_field, found[row.parent_id])
                found[row.pk] = row
    return list(found.values())[1:]


def unsaved_rows(book: Rulebook, contents: Contents) -> list[Any]:
    """They pass for a copy of those contents that was stored."""
    found: dict[Path, Any] = {(): book}
    for path, values in contents.items():
        model = model_at(path)
        parent = {model.parent_field: found[path[:-2]]}
        found[path] = model(key=path[-1], last_shipped=values, **values, **parent)
        found[path]._state.adding = False
    return list(found.values())[1:]


def contents_of(rows: Iterable[Row]) -> Contents:
    return {row.path: values_of(row) for row in rows}


def released(release: engine.Rulebook) -> Contents:
    return dict(_rows_under((), release))


def cost_key(level: int) -> str:
    return f"sl-{level}"


def _rows_under(path: Path, parent: Any) -> Iterator[tuple[Path, Values]]:
    for model in children_of(model_at(path)):
        step = 1 if model is CostStep else POSITION_STEP
        for number, (key, row) in enumerate(_by_key(getattr(parent, model.section())).items(), 1):
            place = (*path, model.section(), key)
            yield (
                place,
                {"position": number * step, "retired": False} | _columns(model, number, row),
            )
            yield from _rows_under(place, row)


def _by_key(rows: Any) -> Mapping[str, Any]:
    if isinstance(rows, Mapping):
        return rows
    return {getattr(row, "key", cost_key(level)): row for level, row in enumerate(rows, 1)}


def _columns(model: type[Row], number: int, row: Any) -> Values:
    if model.frozen is None:
        return {"level": number, "cost": row} if model is CostStep else {"value": row}
    values: Values = {}
    left_out = {"key", *(child.section() for child in children_of(model))}
    for name, value in vars(row).items():
        if name == "maximums":
            values |= {MAXIMUM_FIELDS[attribute]: most for attribute, most in value.items()}
        elif name not in left_out:
            plain = value.value if isinstance(value, Enum) else value
            values[name] = list(plain) if isinstance(plain, tuple) else plain
    return values
