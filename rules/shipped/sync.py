"""Brings the shipped rulebooks, and every copy of one, up to this release, keeping local edits."""

import hashlib
from collections.abc import Iterable
from enum import Enum
from functools import cache
from typing import Any

from django.db import transaction

from rules import models
from rules.engine import rulebook as engine
from rules.engine.systems import SYSTEMS
from rules.models.base import POSITION_STEP
from rules.models.jobs import MAXIMUM_FIELDS
from rules.shipped.files import shipped_rulebook
from rules.shipped.merge import Values, merge_rows


def sync_shipped() -> None:
    """Safe to repeat, and to run from two processes. One query when nothing has changed."""
    stored = set(models.Rulebook.objects.values_list("system", "last_shipped__digest"))
    for system in SYSTEMS:
        if {digest for each, digest in stored if each == system} != {_shipped_digest(system)}:
            sync_rulebook(shipped_rulebook(system))


@transaction.atomic
def sync_rulebook(release: engine.Rulebook) -> None:
    """Merges one release of a system's rules into its shipped rulebook and the house copies."""
    models.Rulebook.objects.get_or_create(
        system=release.system, shipped=True, defaults={"name": release.name}
    )
    digest = _digest(release)
    for book in models.Rulebook.objects.filter(system=release.system).order_by("-shipped", "pk"):
        _merge(book.lock(), release, digest)


def _merge(book: models.Rulebook, release: engine.Rulebook, digest: str) -> None:
    if book.last_shipped.get("digest") == digest:
        return

    costs = {
        f"sl-{level}": {"level": level, "cost": cost, "position": level, "retired": False}
        for level, cost in enumerate(release.costs, 1)
    }
    merge_rows(models.CostStep, book, {book: costs})
    merge_rows(models.Category, book, {book: _table(release.categories.values())})
    merge_rows(models.Band, book, {book: _table(release.bands.values())})
    merge_rows(models.Job, book, {book: _table(release.jobs.values())})
    merge_rows(models.Race, book, {book: _table(release.races.values())})

    rows = merge_rows(models.Skill, book, {book: _table(release.skills.values())})
    skills = {row: release.skills[row.key] for row in rows if row.key in release.skills}
    merge_rows(models.Task, book, {row: _table(skill.tasks) for row, skill in skills.items()})
    merge_rows(models.Use, book, {row: _table(skill.uses) for row, skill in skills.items()})

    rows = merge_rows(models.Support, book, {book: _table(release.supports.values())})
    supports = {row: release.supports[row.key] for row in rows if row.key in release.supports}
    merge_rows(models.Bonus, book, {row: _table(one.bonuses) for row, one in supports.items()})

    if book.name == book.last_shipped.get("name"):
        book.name = release.name
    book.last_shipped = {"name": release.name, "digest": digest}
    book.save()


@cache
def _shipped_digest(system: str) -> str:
    return _digest(shipped_rulebook(system))


def _digest(release: engine.Rulebook) -> str:
    return hashlib.sha256(repr(release).encode()).hexdigest()


def _table(rows: Iterable[engine.Row | engine.Bonus]) -> dict[str, Values]:
    return {
        row.key: {"position": number * POSITION_STEP, "retired": False, **_columns(row)}
        for number, row in enumerate(rows, 1)
    }


def _columns(row: engine.Row | engine.Bonus) -> Values:
    """A frozen row's own values, in the form in which both a column and JSON give them back."""
    values: dict[str, Any] = {}
    for name, value in vars(row).items():
        if name == "maximums":
            values |= {MAXIMUM_FIELDS[attribute]: most for attribute, most in value.items()}
        elif name in {"aliases", "samples"}:
            values[name] = list(value)
        elif name == "during" and value is None:
            values[name] = ""
        elif name not in {"key", "tasks", "uses", "bonuses"}:
            values[name] = value.value if isinstance(value, Enum) else value
    return values
