"""Writes of many rows, made ready before the lock is taken.

`bulk_create` and `bulk_update` spend nine tenths of their time on wording the SQL, and can only do
that as they run it. These send no signal, and leave a counted key unread.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

_AS_THEY_ARE = (models.BooleanField, models.CharField, models.IntegerField, models.TextField)
_COPIED_AT_ONCE = 300
"""An older SQLite binds at most 999 values."""


class Statement(NamedTuple):
    sql: str
    rows: list[list[Any]]


def inserting(model: Any, rows: Iterable[Any]) -> Statement:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns, marks = ", ".join(map(_column, fields)), ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {_table(model)} ({columns}) VALUES ({marks})"  # noqa: S608
    return Statement(sql, _values(fields, rows))


def copying(model: Any, parent: str, keys: Sequence[tuple[Any, Any, Any]]) -> Iterator[Statement]:
    """Each copy's key and its parent's, and then the key of the stored row that has the rest."""
    key, own = model._meta.pk, [model._meta.pk, model._meta.get_field(parent)]
    rest = ", ".join(_column(field) for field in model._meta.concrete_fields if field not in own)
    database = connections[DEFAULT_DB_ALIAS]
    for start in range(0, len(keys), _COPIED_AT_ONCE):
        some = keys[start : start + _COPIED_AT_ONCE]
        marks = ", ".join(["(%s, %s, %s)"] * len(some))
        sql = (
            f"INSERT INTO {_table(model)} ({', '.join(map(_column, own))}, {rest}) "  # noqa: S608
            f"SELECT column1, column2, {rest} FROM (VALUES {marks}) AS copies "
            f"JOIN {_table(model)} ON {_column(key)} = column3"
        )
        yield Statement(sql, [[key.get_db_prep_save(pk, database) for row in some for pk in row]])


def updating(model: Any, rows: Iterable[Any], names: Iterable[str]) -> Statement:
    fields, key = [model._meta.get_field(name) for name in names], model._meta.pk
    columns = ", ".join(f"{_column(field)} = %s" for field in fields)
    sql = f"UPDATE {_table(model)} SET {columns} WHERE {_column(key)} = %s"  # noqa: S608
    return Statement(sql, _values([*fields, key], rows))


def deleting(model: Any, rows: Iterable[Any]) -> Statement:
    """Nothing cascades."""
    sql = f"DELETE FROM {_table(model)} WHERE {_column(model._meta.pk)} = %s"  # noqa: S608
    return Statement(sql, _values([model._meta.pk], rows))


def run(statements: Iterable[Statement]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            if statement.rows:
                cursor.executemany(*statement)


def _table(model: Any) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _column(field: Any) -> str:
    return connection.ops.quote_name(field.column)


def _values(fields: Sequence[Any], rows: Iterable[Any]) -> list[list[Any]]:
    database = connections[DEFAULT_DB_ALIAS]
    columns = [
        (field.attname, None if isinstance(field, _AS_THEY_ARE) else field.get_db_prep_save)
        for field in fields
    ]
    return [
        [
            prepare(getattr(row, name), database) if prepare else getattr(row, name)
            for name, prepare in columns
        ]
        for row in rows
    ]
