"""Turns an editable rulebook into the frozen one that the engine runs on, cached by version."""

import dataclasses
from collections import defaultdict
from functools import lru_cache
from typing import Any
from uuid import UUID

from rules import models
from rules.engine import rulebook as engine
from rules.models.base import Row


class _EditedError(Exception):
    """The rows that were read may not be those of the version asked for."""

    def __init__(self, version: UUID) -> None:
        self.version = version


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
    sections: dict[str, Any] = {
        "categories": {r.key: _freeze(engine.Category, r) for r in _rows(models.Category, pk)},
        "skills": _skills(pk),
        "bands": {r.key: _freeze(engine.Band, r) for r in _rows(models.Band, pk)},
        "costs": _costs(pk),
        "supports": _supports(pk),
        "jobs": {r.key: _freeze(engine.Job, r) for r in _rows(models.Job, pk)},
        "races": {r.key: _freeze(engine.Race, r) for r in _rows(models.Race, pk)},
    }
    # Read last: an edit commits with its new version, so an unchanged one vouches for every row.
    book = models.Rulebook.objects.get(pk=pk)
    if book.version != version:
        raise _EditedError(book.version)
    return engine.Rulebook(system=book.system, name=book.name, **sections)


def _skills(pk: UUID) -> dict[str, engine.Skill]:
    tasks, uses = defaultdict(list), defaultdict(list)
    for task in _rows(models.Task, pk):
        tasks[task.skill_id].append(_freeze(engine.Task, task))
    for use in _rows(models.Use, pk):
        uses[use.skill_id].append(_freeze(engine.Use, use, kind=engine.UseKind(use.kind)))
    return {
        skill.key: _freeze(
            engine.Skill,
            skill,
            aliases=tuple(skill.aliases),
            samples=tuple(skill.samples),
            tasks=tuple(tasks[skill.pk]),
            uses=tuple(uses[skill.pk]),
        )
        for skill in _rows(models.Skill, pk)
    }


def _supports(pk: UUID) -> dict[str, engine.Support]:
    bonuses = defaultdict(list)
    for bonus in _rows(models.Bonus, pk):
        if not bonus.retired:
            during = engine.UseKind(bonus.during) if bonus.during else None
            bonuses[bonus.support_id].append(
                _freeze(engine.Bonus, bonus, kind=engine.BonusKind(bonus.kind), during=during)
            )
    return {
        row.key: _freeze(
            engine.Support, row, samples=tuple(row.samples), bonuses=tuple(bonuses[row.pk])
        )
        for row in _rows(models.Support, pk)
    }


def _costs(pk: UUID) -> tuple[int, ...]:
    """Stops at a gap, which a release can leave by retiring a step below a house rule's."""
    chart = {step.level: step.cost for step in _rows(models.CostStep, pk) if not step.retired}
    costs: list[int] = []
    while len(costs) + 1 in chart:
        costs.append(chart[len(costs) + 1])
    return tuple(costs)


def _rows(model: type[Row], pk: UUID) -> list[Any]:
    return list(model._default_manager.filter(**{model.rulebook_path: pk}).defer("last_shipped"))


def _freeze(frozen_type: type[Any], row: Row, **converted: Any) -> Any:
    names = (field.name for field in dataclasses.fields(frozen_type))
    return frozen_type(**{n: getattr(row, n) for n in names if n not in converted}, **converted)
