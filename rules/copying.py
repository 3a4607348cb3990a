"""Copies a rulebook, row by row. The keys are kept, so every sheet reads the same under both."""

from collections.abc import Callable, Iterator
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet

from rules.contents import values_of
from rules.models import ROW_MODELS, Row, Rulebook
from rules.queries import columns
from rules.statements import Statement, copying, deleting, run, updating

WITH_SECRETS = [model for model in ROW_MODELS if model.secret_fields is not Row.secret_fields]


def _keys_of(model: Any) -> Callable[[Rulebook], list[Any]]:
    """Reads each row's key and its parent's."""

    @columns("pk", model.parent_field)
    def keys(book: Rulebook) -> QuerySet[Any]:
        found: QuerySet[Any] = model.objects.filter(**{model.rulebook_path: book.pk})
        return found.order_by()

    return keys


_KEYS = {model: _keys_of(model) for model in ROW_MODELS}


@transaction.atomic
def copy_rulebook(source: Rulebook, name: str, *, for_a_player: bool = False) -> Rulebook:
    """The copy remembers what the shipped rulebook said, so that it can follow it."""
    # An edit of the shipped rulebook that is being passed on would miss the copy.
    Rulebook.objects.get(system=source.system, shipped=True).lock()
    source = source.lock()
    copy = Rulebook.objects.create(
        system=source.system, name=name, last_shipped=source.last_shipped
    )
    keys = {source.pk: copy.pk}
    for model in ROW_MODELS:
        found = _KEYS[model](source)
        keys |= {pk: uuid4() for pk, _ in found}
        run(copying(model, model.parent_field, [(keys[pk], keys[up], pk) for pk, up in found]))
        if found and source.shipped:
            run([_remembering(model, copy)])
        if found and for_a_player and model in WITH_SECRETS:
            run(_without_secrets(model, copy))
    return copy


def _remembering(model: Any, copy: Rulebook) -> Statement:
    rows = list(model.objects.of(copy).defer("last_shipped"))
    for row in rows:
        row.last_shipped = values_of(row)
    return updating(model, rows, ["last_shipped"])


def _without_secrets(model: Any, copy: Rulebook) -> Iterator[Statement]:
    for row in list(model.objects.of(copy)):
        if row.wholly_secret and not row.last_shipped:
            yield deleting(model, [row])
            continue
        public = {field: row.last_shipped.get(field, "") for field in row.secret_fields}
        if any(getattr(row, field) != value for field, value in public.items()):
            for field, value in public.items():
                setattr(row, field, value)
            yield updating(model, [row], public)
