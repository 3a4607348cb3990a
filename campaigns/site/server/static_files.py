"""Collects and compresses the static files, which takes seconds, only when they have changed."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command


def collect_if_changed() -> None:
    sources = sorted(
        (name, hashlib.sha256(Path(storage.path(name)).read_bytes()).hexdigest())
        for finder in get_finders()
        for name, storage in finder.list([])
    )
    digest = hashlib.sha256(repr(sources).encode()).hexdigest().encode()
    stamp = Path(str(settings.STATIC_ROOT), ".collected")
    if not (stamp.exists() and stamp.read_bytes() == digest):
        # Cleared, because collectstatic goes by dates, and an installed file may keep an old one.
        call_command("collectstatic", interactive=False, clear=stamp.parent.exists(), verbosity=0)
        stamp.write_bytes(digest)
