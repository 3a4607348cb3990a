"""Turns an editable rulebook into the frozen one that the engine runs on, cached by version."""

import dataclasses
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any
from uuid import UUID

from rules import models
from rules.engine import rulebook as engine
from rules.engine.in_force import in_force
from rules.engine.rulebook import RULEBOOK
from rules.models.base import Row


class _EditedError(Exception):
    """The rows that were read may not be those of the version asked for."""

    def __init__(self, version: UUID) -> None:
        self.version = version


def played(rulebook: models.Rulebook) -> engine.Rulebook:
    """The rules in force, for every page that does not edit them."""
    return _played(rulebook.pk, rulebook.version)


@lru_cache(maxsize=128)
def _played(pk: UUID, version: UUID) -> engine.Rulebook:
    return in_force(frozen(models.Rulebook(pk=pk, version=version)))


def frozen(rulebook: models.Rulebook) -> engine.Rulebook:
    """The rules at `rulebook.version` or later. A version seen before costs no query."""
    version = rulebook.version
    while True:
        try:
            return _load(rulebook.pk, version)
        except _EditedError as edited:
            version = edited.version


@lru_cache(maxsize=128)
def _load(pk: UUID, version: UUID) -> engine.Rulebook:
    rows = {model: _rows(model, pk) for model in models.ROW_MODELS}
    # Read last: an edit commits with its new version, so an unchanged one vouches for every row.
    book = models.Rulebook.objects.get(pk=pk)
    if book.version != version:
        raise _EditedError(book.version)
    return freeze(book, rows)


def freeze(book: models.Rulebook, rows: Mapping[Any, Sequence[Any]]) -> engine.Rulebook:
    """`rows` holds each kind of row in order, and need not be saved."""
    # Each row's tables, by its id. Children are read before their parents.
    tables: dict[UUID, dict[str, list[dict[str, Any]]]] = defaultdict(lambda: defaultdict(list))
    for model in reversed(models.ROW_MODELS):
        if model.frozen is None:
            continue
        fields = [field.name for field in dataclasses.fields(model.frozen)]
        nested = {child.section() for child in models.children_of(model)}
        for row in rows[model]:
            if "retired" in fields or not row.retired:
                values = {name: getattr(row, name) for name in fields if name not in nested}
                tables[row.parent_id][model.section()].append(values | tables[row.pk])
    sections = {name: {row["key"]: row for row in each} for name, each in tables[book.pk].items()}
    numbers = {row.key: row.value for row in rows[models.Number]}
    data = {**sections, "numbers": numbers, "costs": _costs(rows[models.CostStep])}
    return RULEBOOK.validate_python({**data, "system": book.system, "name": book.name})


def _costs(steps: Sequence[Any]) -> tuple[int, ...]:
    """Stops at a gap, which a release can leave by retiring a step below a house rule's."""
    chart = {step.level: step.cost for step in steps if not step.retired}
    costs: list[int] = []
    while len(costs) + 1 in chart:
        costs.append(chart[len(costs) + 1])
    return tuple(costs)


def _rows(model: type[Row], pk: UUID) -> list[Any]:
    return list(model._default_manager.filter(**{model.rulebook_path: pk}).defer("last_shipped"))
