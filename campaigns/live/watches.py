"""Learns of the events that any process commits, from the database itself."""

import time
from typing import Protocol
from uuid import uuid4

from django.db import OperationalError, connection
from django.db.models import QuerySet

from characters.models import Event
from rules.queries import columns

CHANNEL = "crystal_table_events"
"""A trigger on the event log sends each new row's key there, when its transaction commits."""
SECONDS_TO_HEAR = 5
# Nothing is sent on a listening connection, so only these find out that its server has vanished.
KEEPALIVES = {"keepalives_idle": 15, "keepalives_interval": 5, "keepalives_count": 3}


class Watch(Protocol):
    def wait(self, seconds: float) -> list[int]:
        """The keys of events since the last call, or the watch's start. Waits that long at most."""

    def close(self) -> None: ...


def start_watch() -> Watch:
    return PostgresWatch() if connection.vendor == "postgresql" else SqliteWatch()


@columns("pk")
def _after(key: int) -> QuerySet[Event]:
    return Event.objects.filter(pk__gt=key)


class SqliteWatch:
    """SQLite has one writer at a time, so events are committed in the order of their keys."""

    def __init__(self) -> None:
        self.version = self._version()
        self.newest = Event.objects.values_list("pk", flat=True).first() or 0

    def wait(self, seconds: float) -> list[int]:
        time.sleep(seconds)
        version, self.version = self.version, self._version()
        keys = [] if version == self.version else _after(self.newest)
        self.newest = max(keys, default=self.newest)
        return keys

    def close(self) -> None:
        """It has no connection but its thread's."""

    def _version(self) -> int:
        """It differs once any other connection has committed."""
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA data_version")
            return int(cursor.fetchone()[0])


class PostgresWatch:
    """Two campaigns' events can be committed out of their keys' order, so each one is named."""

    def __init__(self) -> None:
        driver = connection.Database  # type: ignore[attr-defined]
        given = KEEPALIVES | connection.get_connection_params()
        # Not from the pool, where it would go on listening for its next user.
        with connection.wrap_database_errors:
            self.listener = driver.connect(**given, autocommit=True)
            try:
                self._listen()
            except BaseException:
                self.listener.close()
                raise

    def _listen(self) -> None:
        """A pooler in transaction mode takes LISTEN without an error, and passes nothing on."""
        trial = f"trial_{uuid4().hex}"
        self.listener.execute(f"LISTEN {trial}")
        with connection.cursor() as cursor:
            cursor.execute(f"NOTIFY {trial}")
        if not list(self.listener.notifies(timeout=SECONDS_TO_HEAR, stop_after=1)):
            raise OperationalError("LISTEN hears nothing. Is there a pooler in transaction mode?")
        self.listener.execute(f"LISTEN {CHANNEL}")

    def wait(self, seconds: float) -> list[int]:
        # The pool's connection goes back between uses.
        connection.close()
        with connection.wrap_database_errors:
            heard = self.listener.notifies(timeout=seconds, stop_after=1)
            return [int(each.payload) for each in heard]

    def close(self) -> None:
        self.listener.close()
