"""A private place for a working copy of the site, which does not outlast its work."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX = ".unfinished-backup-"
COPY = "site.sqlite3"


@contextmanager
def scratch_file(beside: Path | None = None) -> Iterator[Path]:
    """A path in a new folder, by default among the system's temporary files."""
    parent = beside.parent if beside else Path(tempfile.gettempdir())
    _remove_abandoned(parent)
    with (
        tempfile.TemporaryDirectory(dir=parent, prefix=PREFIX, ignore_cleanup_errors=True) as name,
        _lock(Path(name)),
    ):
        yield Path(name, COPY)


def _remove_abandoned(parent: Path) -> None:
    """Those of processes that were killed outright. A copy is only ever made under its lock."""
    for copy in parent.glob(f"{PREFIX}*/{COPY}"):
        with suppress(OSError):
            with _lock(copy.parent):
                pass
            shutil.rmtree(copy.parent)


def _lock(folder: Path) -> FileLock:
    return FileLock(folder / "lock", blocking=False)
