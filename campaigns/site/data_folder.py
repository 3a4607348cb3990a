"""The owner-only folder that holds a site's database and secret key."""

import logging
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

logger = logging.getLogger(__name__)

SHORTEST_KEY = 32


def make_private_folder(folder: Path) -> None:
    """Create the folder for its owner alone. One that exists keeps the mode it was given."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def make_private_file(path: Path) -> None:
    """Create an empty owner-only file, unless there is one."""
    make_private_folder(path.parent)
    # Closing a second handle on an open database would drop this process's locks on it.
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)


def secret_key(path: Path) -> str:
    """Read the key, making it on first use. One that cannot be read is never replaced."""
    try:
        if not os.path.lexists(path):
            _make_key(path)
        key = path.read_text(encoding="ascii").strip()
    except (OSError, UnicodeDecodeError) as error:
        raise ImproperlyConfigured(f"Cannot use the secret key in {path}: {error}") from error
    if len(key) < SHORTEST_KEY:
        raise ImproperlyConfigured(
            f"The secret key in {path} is damaged. Restore it, or delete the file to get a new "
            "key, which signs everyone out."
        )
    return key


def _make_key(path: Path) -> None:
    make_private_folder(path.parent)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}-")
    try:
        with os.fdopen(handle, "w", encoding="ascii") as file:
            file.write(secrets.token_urlsafe(48) + "\n")
            file.flush()
            os.fsync(handle)
        # A link appears whole and never overwrites, so racing processes agree on one key.
        with suppress(FileExistsError):
            os.link(draft, path)
            logger.warning("Made a new secret key in %s", path)
    finally:
        Path(draft).unlink()
