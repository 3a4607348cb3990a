"""Tells a full disk or a lost database from a fault in the code."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import Error, OperationalError

DISK_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS)


SQLITE_ERRORS = ("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_BUSY")


# A lost connection, a read-only server, a lack of resources, a shutdown, and an I/O error.
POSTGRESQL_STATES = ("08", "25006", "53", "57P", "58")


def cannot_save(error: BaseException | None) -> bool:
    """Whether the disk or the database server is at fault, and not the code."""
    if isinstance(error, OSError):
        return error.errno in DISK_ERRNOS
    if isinstance(error, SessionInterrupted | UpdateError):
        return cannot_save(error.__context__)
    if not isinstance(error, Error):
        return False
    if isinstance(error.__cause__, sqlite3.Error):
        return getattr(error.__cause__, "sqlite_errorname", "").startswith(SQLITE_ERRORS)
    state = getattr(error.__cause__, "sqlstate", None)
    return state.startswith(POSTGRESQL_STATES) if state else isinstance(error, OperationalError)


@contextmanager
def if_it_can_be_saved() -> Iterator[None]:
    """For a write that a page can do without, so that the page still opens on a full disk."""
    try:
        yield
    except Error as error:
        if not cannot_save(error):
            raise
