"""Brings the shipped rulebooks, and every copy of one, up to this release, keeping local edits."""

import hashlib
from collections.abc import Mapping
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

    _merge_tables(book, models.Rulebook, {book: release})
    if book.name == book.last_shipped.get("name"):
        book.name = release.name
    book.last_shipped = {"name": release.name, "digest": digest}
    book.save()


def _merge_tables(book: models.Rulebook, kind: Any, parents: dict[Any, Any]) -> None:
    """`parents` pairs each stored row of one kind with its frozen one."""
    for model in models.children_of(kind):
        shipped = {row.pk: _by_key(getattr(one, model.section())) for row, one in parents.items()}
        rows = merge_rows(model, book, {row: _table(model, shipped[row.pk]) for row in parents})
        kept = {row: one for row in rows if (one := shipped[row.parent_id].get(row.key))}
        _merge_tables(book, model, kept)


def _by_key(rows: Any) -> Mapping[str, Any]:
    if isinstance(rows, Mapping):
        return rows
    return {getattr(row, "key", f"sl-{level}"): row for level, row in enumerate(rows, 1)}


@cache
def _shipped_digest(system: str) -> str:
    return _digest(shipped_rulebook(system))


def _digest(release: engine.Rulebook) -> str:
    return hashlib.sha256(repr(release).encode()).hexdigest()


def _table(model: type[models.Row], rows: Mapping[str, Any]) -> dict[str, Values]:
    step = 1 if model is models.CostStep else POSITION_STEP
    return {
        key: {"position": number * step, "retired": False, **_columns(model, number, row)}
        for number, (key, row) in enumerate(rows.items(), 1)
    }


def _columns(model: type[models.Row], number: int, row: Any) -> Values:
    """A frozen row's own values, in the form in which both a column and JSON give them back."""
    if model.frozen is None:
        return {"level": number, "cost": row} if model is models.CostStep else {"value": row}
    values: dict[str, Any] = {}
    left_out = {"key", *(child.section() for child in models.children_of(model))}
    for name, value in vars(row).items():
        if name == "maximums":
            values |= {MAXIMUM_FIELDS[attribute]: most for attribute, most in value.items()}
        elif name not in left_out:
            plain = value.value if isinstance(value, Enum) else value
            values[name] = list(plain) if isinstance(plain, tuple) else plain
    return values
