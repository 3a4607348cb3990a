"""Reads SQLite files directly, whatever version of the site wrote them."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath
from urllib.parse import quote


def read_only_uri(path: PurePath) -> str:
    """`as_uri` would put a Windows share's server where SQLite allows no host."""
    slashed = path.as_posix()
    root = "" if slashed.startswith("/") else "/"
    return f"file://{root}{quote(os.fsencode(slashed), safe='/:')}?mode=ro"


def reading(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(read_only_uri(path.resolve()), uri=True, timeout=30))


def snapshot(source: Path, target: Path) -> None:
    """Copies one moment of a database, even while it is being written."""
    with reading(source) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        # One file, which opens from a read-only disk too.
        copy.execute("PRAGMA journal_mode=DELETE")


def is_sound(path: Path) -> bool:
    try:
        with reading(path) as database:
            return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return False
        raise


def tables_of(database: sqlite3.Connection) -> set[str]:
    rows = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name for (name,) in rows}
