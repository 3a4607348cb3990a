"""Times a piece of work, and its longest transaction, which on SQLite holds the write lock."""

import gc
import sys
import time
from contextlib import contextmanager
from unittest import mock

from django.db import DEFAULT_DB_ALIAS, connections


def heading(first):
    sys.stdout.write(f"\n| {first} | ms | Lock, ms | Queries |\n|---|---|---|---|\n")


@contextmanager
def timed(name):
    """In processor time, so the wait for the disk is left out."""
    connection, begun, locks, queries = connections[DEFAULT_DB_ALIAS], [], [0], []

    def watch(execute, sql, *rest):
        (begun if sql.startswith("BEGIN") else queries).append(time.thread_time())
        return execute(sql, *rest)

    def commit(real=connection.commit):
        real()
        locks.append(time.thread_time() - begun[-1])

    gc.collect()
    with connection.execute_wrapper(watch), mock.patch.object(connection, "commit", commit):
        start = time.thread_time()
        yield
        taken = time.thread_time() - start
    sys.stdout.write(
        f"| {name} | {taken * 1000:.0f} | {max(locks) * 1000:.0f} | {len(queries)} |\n"
    )
    sys.stdout.flush()
