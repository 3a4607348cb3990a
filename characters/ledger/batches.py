"""Lets a loop over many characters write each table once, where it would for each of them.

Inside `batched`, rows given to `save` wait until the block ends, or until any other query is about
to run. So whatever is read finds them, and a query in the loop costs only speed. A row that waits
has no counted key yet.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model

from characters.models import Entry
from rules.statements import run, updating

M = TypeVar("M", bound=Model)
T = TypeVar("T")

ROWS_AT_ONCE = 1000
"""PostgreSQL binds at most 65,535 values to a statement."""


@dataclass
class _Batch:
    new: dict[Any, list[Any]] = field(default_factory=lambda: defaultdict(list))
    changed: dict[Any, list[Any]] = field(default_factory=lambda: defaultdict(list))
    readers: dict[Any, list[Any]] = field(default_factory=lambda: defaultdict(list))

    def write(self) -> None:
        # An entry refers to its event and its roll by their counted keys.
        for model in sorted(self.new, key=lambda model: model is Entry):
            model._base_manager.bulk_create(self.new[model], batch_size=ROWS_AT_ONCE)
        run(updating(model, rows, names) for (model, names), rows in self.changed.items())
        for reader, items in self.readers.items():
            reader(items)


_waiting: ContextVar[_Batch | None] = ContextVar("batch", default=None)


@contextmanager
def batched() -> Iterator[None]:
    """Under the campaign's lock. After an exception, the transaction must be rolled back."""
    flush()
    token = _waiting.set(_Batch())
    try:
        with connection.execute_wrapper(_flushing):
            yield
        flush()
    finally:
        _waiting.reset(token)


def _flushing(execute: Callable[..., Any], *query: Any) -> Any:
    flush()
    return execute(*query)


def flush() -> None:
    batch = _waiting.get()
    if batch and (batch.new or batch.changed or batch.readers):
        # What its readers write is written at once.
        _waiting.set(None)
        batch.write()
        _waiting.set(_Batch())


def save(row: M, *fields: str) -> M:
    """Stores a new row, or those fields of one that was stored."""
    batch = _waiting.get()
    if batch is None and fields:
        run([updating(type(row), [row], fields)])
    elif batch is None:
        row.save(force_insert=True)
    elif fields:
        batch.changed[type(row), fields].append(row)
    else:
        batch.new[type(row)].append(row)
    return row


def once_saved(reader: Callable[[list[T]], None], item: T) -> None:
    """Gives an item to a function that needs the rows, with all of the batch's others."""
    if batch := _waiting.get():
        batch.readers[reader].append(item)
    else:
        reader([item])
