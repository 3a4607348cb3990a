"""Keeps servers, upgrades and restores of one database out of each other's way."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection
from filelock import ReadWriteLock, Timeout

from campaigns.site.backups.backup import MARK, BackupError, live_file
from campaigns.site.data_folder import make_private_file

SERVER_NAME = "crystal-table serve"
"""What PostgreSQL calls a server's connections. Unlike a lock, it is back after a reconnection."""
RUNNING = "A server is running on this site. Stop it first."


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Servers that share a PostgreSQL database may all start at once."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MARK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MARK])


@contextmanager
def in_use() -> Iterator[None]:
    """For a server: waits for a restore that is under way, and has any later one refused."""
    if live := live_file():
        with _lock_beside(live) as lock, lock.read_lock():
            yield
    else:
        with one_at_a_time():
            pass
        connection.close()
        yield


@contextmanager
def no_server_running() -> Iterator[None]:
    """For a restore, which would wipe out whatever a server had acknowledged meanwhile."""
    if live := live_file():
        with _lock_beside(live) as lock:
            try:
                held = lock.acquire_write(blocking=False)
            except Timeout:
                raise BackupError(RUNNING) from None
            with held:
                yield
    else:
        with one_at_a_time(), connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity "
                "WHERE datname = current_database() AND application_name = %s",
                [SERVER_NAME],
            )
            if cursor.fetchone():
                raise BackupError(RUNNING)
            yield


def _lock_beside(database: Path) -> closing[ReadWriteLock]:
    path = Path(f"{database.resolve()}-lock")
    make_private_file(path)
    return closing(ReadWriteLock(path, is_singleton=False))
