"""Brings the shipped rulebooks, and every copy of one, up to this release, keeping local edits."""

import hashlib
from functools import cache

from django.db import transaction

from rules import models
from rules.contents import released
from rules.engine import rulebook as engine
from rules.engine.systems import SYSTEMS
from rules.shipped.files import shipped_rulebook
from rules.shipped.following import pass_on
from rules.shipped.merge import Merge
from rules.site import announce

REASON = "Changed by a new release"


def sync_shipped() -> None:
    """Safe to repeat, and to run from two processes. One query when nothing has changed."""
    stored = set(models.Rulebook.objects.values_list("system", "last_shipped__digest"))
    for system in SYSTEMS:
        if {digest for each, digest in stored if each == system} != {_shipped_digest(system)}:
            sync_rulebook(shipped_rulebook(system))


@transaction.atomic
def sync_rulebook(release: engine.Rulebook) -> None:
    """Merges one release of a system's rules into its shipped rulebook and the house copies."""
    book, _ = models.Rulebook.objects.get_or_create(
        system=release.system, shipped=True, defaults={"name": release.name}
    )
    book, stamp = book.lock(), {"name": release.name, "digest": _digest(release)}
    if book.last_shipped != stamp:
        Merge(released(release), REASON).into([book]).write()
        if book.name == book.last_shipped.get("name"):
            book.name = release.name
        book.last_shipped = stamp
        book.save()
        announce([book])
    pass_on(book, REASON)


@cache
def _shipped_digest(system: str) -> str:
    return _digest(shipped_rulebook(system))


def _digest(release: engine.Rulebook) -> str:
    return hashlib.sha256(repr(release).encode()).hexdigest()
