"""Copies a whole site's rows between two databases, which may be of different kinds."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from uuid import uuid4

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper

BATCH = 500
LEFT_OUT = ("django_session", "axes_accessattempt")
"""Whoever reads a session's row can sign in with it, and a failed attempt may hold a password."""


@contextmanager
def migrated(path: Path) -> Iterator[str]:
    """Brings a throwaway SQLite file up to this version, and yields its database alias."""
    # A restore on PostgreSQL has two open at once.
    site, alias = connections[DEFAULT_DB_ALIAS], f"scratch-{uuid4()}"
    options = {"init_command": "PRAGMA synchronous=OFF"}
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    scratch = DatabaseWrapper({**site.settings_dict, **file}, alias)
    connections[alias] = scratch
    try:
        # A data migration that names no database must reach the file, and not the live site.
        connections[DEFAULT_DB_ALIAS] = scratch
        try:
            call_command("migrate", database=alias, interactive=False, verbosity=0)
        finally:
            connections[DEFAULT_DB_ALIAS] = site
        yield alias
    finally:
        scratch.close()
        del connections[alias]


def stored_models() -> list[type[models.Model]]:
    every = apps.get_models(include_auto_created=True)
    return [model for model in every if model._meta.managed and not model._meta.proxy]


def replace_rows(source: str, target: str) -> None:
    """Makes `target` hold exactly the rows of `source`, ids included, or changes nothing."""
    database, stored = connections[target], stored_models()
    tables = [model._meta.db_table for model in stored]
    with transaction.atomic(using=target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), tables, reset_sequences=True):
            cursor.execute(statement)
        for model in stored:
            if model._meta.db_table not in LEFT_OUT:
                _copy_table(model, source, target)
        for statement in database.ops.sequence_reset_sql(no_style(), stored):
            cursor.execute(statement)


def _copy_table(model: type[models.Model], source: str, target: str) -> None:
    # Not bulk_create, which would stamp each row's creation time anew.
    database, fields = connections[target], model._meta.local_concrete_fields
    quote = database.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"  # noqa: S608
    found = model._base_manager.using(source).order_by().values_list(*(f.attname for f in fields))
    rows = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in found.iterator(BATCH)
    )
    with database.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)
