"""Writes the whole site to one SQLite file, and keeps the automatic backups."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, Error, connection, transaction
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.site.backups.rows import LEFT_OUT, migrated, replace_rows
from campaigns.site.backups.scratch import scratch_file
from campaigns.site.backups.sqlite_files import is_sound, reading, snapshot, tables_of
from campaigns.site.data_folder import make_private_file, make_private_folder

MARK = int.from_bytes(b"CrTb")
"""SQLite's `application_id` in every backup."""
DAILY_KEPT = 7


class BackupError(Exception):
    """A backup cannot be made or restored, for the reason given."""


FAILURES = (BackupError, OSError, sqlite3.Error, Error)


def live_file() -> Path | None:
    """The site's database, if it is SQLite."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def has_accounts() -> bool:
    """Creates nothing, and reads a database of any version."""
    if (live := live_file()) and not live.exists():
        return False
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def backups_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def write_backup(path: Path) -> None:
    """The file appears whole and checked, or not at all."""
    _refuse_to_destroy(path)
    with scratch_file(beside=path) as draft:
        make_private_file(draft)
        if live := live_file():
            snapshot(live, draft)
        else:
            _export(draft)
        if not is_sound(draft):
            raise BackupError("The site’s database is damaged. Restore an earlier backup.")
        _seal(draft)
        draft.replace(path)


def _refuse_to_destroy(path: Path) -> None:
    if not path.parent.is_dir():
        raise BackupError(f"There is no folder {path.parent}.")
    if path.is_dir():
        raise BackupError(f"{path} is a folder. Give the backup a file name.")
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if (live := live_file()) and path.samefile(live):
        raise BackupError(f"{path} is the site’s own database. Choose another name.")
    with suppress(sqlite3.DatabaseError), reading(path) as earlier:
        if earlier.execute("PRAGMA application_id").fetchone() == (MARK,):
            return
    raise BackupError(f"{path} exists and is not a backup. Choose another name.")


def _export(draft: Path) -> None:
    outermost = not connection.in_atomic_block
    with migrated(draft) as scratch, transaction.atomic(), connection.cursor() as cursor:
        if outermost:
            # Every table as of one moment, while play goes on.
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        replace_rows(DEFAULT_DB_ALIAS, scratch)


def _seal(draft: Path) -> None:
    with closing(sqlite3.connect(draft, isolation_level=None)) as database:
        for table in tables_of(database).intersection(LEFT_OUT):
            database.execute(f"DELETE FROM {table}")  # noqa: S608
        database.execute(f"PRAGMA application_id={MARK}")
        # Deleted rows would otherwise stay readable in the free pages.
        database.execute("VACUUM")
    with draft.open("r+b") as file:
        os.fsync(file.fileno())


def keep_backup(name: str) -> Path:
    """Writes a backup into the data folder."""
    make_private_folder(backups_folder())
    path = backups_folder() / f"{name}.sqlite3"
    write_backup(path)
    return path


def keep_daily_backup() -> None:
    """Takes today's backup unless it is there, and only then drops the oldest."""
    name, folder = f"daily-{timezone.now():%Y-%m-%d}", backups_folder()
    if not live_file() or (folder / f"{name}.sqlite3").exists() or not User.objects.exists():
        return
    today = keep_backup(name)
    earlier = sorted(set(folder.glob("daily-????-??-??.sqlite3")) - {today}, reverse=True)
    for old in earlier[DAILY_KEPT - 1 :]:
        old.unlink(missing_ok=True)
