"""The columns that a prepared read selects, and the rows or values that it makes of them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models import Field, Model

Reader = Callable[[Any], Any]

_AS_STORED = (models.CharField, models.IntegerField, models.TextField)


class Values:
    def __init__(self, model: Any, paths: Sequence[str]) -> None:
        self.paths, self.readers = paths, _readers(_field_at(model, path) for path in paths)

    def read(self, found: list[Any], given: Iterable[Any]) -> list[Any]:
        read = (_read(row, self.readers) for row in found)
        return [row[0] for row in read] if len(self.paths) == 1 else [tuple(row) for row in read]


class Layout:
    """One model's columns, then those of its related rows, then any extra ones."""

    def __init__(
        self,
        model: Any,
        related: Iterable[str],
        without: Collection[str],
        extra: Mapping[str, str | type[Field]],
        prefix: str = "",
        start: int = 0,
    ) -> None:
        fields = [each for each in model._meta.concrete_fields if prefix + each.name not in without]
        self.model, self.names = model, [field.attname for field in fields]
        self.paths = [prefix + name for name in self.names]
        self.own, self.readers = slice(start, start + len(fields)), _readers(fields)
        self.key = start + fields.index(model._meta.pk)
        self.foreign_keys = [field for field in fields if field.is_relation]
        self.related: dict[str, Layout] = {}
        steps = [path.partition("__") for path in related]
        for name in dict.fromkeys(first for first, _, _ in steps):
            further = [rest for first, _, rest in steps if first == name and rest]
            kind, at = model._meta.get_field(name).related_model, start + len(self.paths)
            self.related[name] = Layout(kind, further, without, {}, f"{prefix}{name}__", at)
            self.paths += self.related[name].paths
        self.extra = [
            (name, at, _reader(_field_at(model, how) if isinstance(how, str) else how()))
            for at, (name, how) in enumerate(extra.items(), len(self.paths))
        ]
        self.paths += [how if isinstance(how, str) else name for name, how in extra.items()]

    def read(self, found: list[Any], given: Iterable[Any]) -> list[Any]:
        """Rows that refer to the same row share it."""
        known = {type(each): each for each in given if isinstance(each, Model)}
        shared: dict[tuple[Layout, Any], Any] = {}
        return [self._row(stored, known, shared) for stored in found]

    def _row(self, stored: Sequence[Any], known: dict[Any, Any], shared: dict[Any, Any]) -> Any:
        values = _read(stored[self.own], self.readers)
        row = self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)
        for field in self.foreign_keys:
            given = known.get(field.related_model)
            if given and given.pk == getattr(row, field.attname):
                setattr(row, field.name, given)
        for name, layout in self.related.items():
            if (key := stored[layout.key]) is not None:
                if (layout, key) not in shared:
                    shared[layout, key] = layout._row(stored, known, shared)
                setattr(row, name, shared[layout, key])
        for name, at, reader in self.extra:
            value = stored[at]
            setattr(row, name, reader(value) if reader and value is not None else value)
        return row


def _field_at(model: Any, path: str) -> Any:
    for name in path.split("__"):
        field = model._meta.pk if name == "pk" else model._meta.get_field(name)
        model = field.related_model
    return field


def _read(stored: Sequence[Any], readers: list[tuple[int, Reader]]) -> list[Any]:
    values = list(stored)
    for at, reader in readers:
        if values[at] is not None:
            values[at] = reader(values[at])
    return values


def _readers(fields: Iterable[Any]) -> list[tuple[int, Reader]]:
    return [(at, reader) for at, field in enumerate(fields) if (reader := _reader(field))]


_uuid = lru_cache(maxsize=2048)(models.UUIDField().to_python)


def _reader(field: Any) -> Reader | None:
    """From what a database's driver gives for a field, unless that is NULL, to its value."""
    if field.is_relation:
        return _reader(field.related_model._meta.pk)
    if hasattr(field, "from_db_value"):
        return lambda value: field.from_db_value(value, None, connection)
    if isinstance(field, models.DateTimeField):
        return lambda value: _aware(field.to_python(value))
    if isinstance(field, models.UUIDField):
        return _uuid
    return None if isinstance(field, _AS_STORED) else field.to_python


def _aware(moment: datetime) -> datetime:
    """SQLite keeps UTC, and does not say so."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
