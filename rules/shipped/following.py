"""Makes house rulebooks follow their shipped one, in every field that their GMs have not edited."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from rules.contents import Contents, Path, contents_of, released, stored_rows
from rules.models import Rulebook
from rules.shipped.files import shipped_rulebook
from rules.shipped.merge import Merge
from rules.site import announce


def followed(book: Rulebook) -> Contents:
    """What the rulebook would hold with no edits of its own."""
    if book.shipped:
        return released(shipped_rulebook(book.system))
    return contents_of(stored_rows(Rulebook.objects.get(system=book.system, shipped=True)))


@contextmanager
def editing(book: Rulebook) -> Iterator[Rulebook]:
    """One edit, under the rulebook's lock. It is passed on, and open pages are told of it."""
    with transaction.atomic():
        locked = book.lock()
        version = locked.version
        before = contents_of(stored_rows(locked)) if book.shipped else {}
        yield locked
        if book.lock().version == version:
            return
        announce([book])
        if book.shipped:
            after = contents_of(stored_rows(locked))
            if changed := [path for path in before | after if before.get(path) != after.get(path)]:
                pass_on(book, after, "Changed in the book", changed)


def pass_on(
    shipped: Rulebook, contents: Contents, reason: str, changed: Sequence[Path] = ()
) -> None:
    """The caller holds the shipped rulebook's lock, which is always taken before a house's."""
    houses = Rulebook.objects.filter(system=shipped.system, shipped=False).order_by("pk")
    locked = list(houses.select_for_update(no_key=True))
    Merge(contents, reason, changed).into(locked)
    announce(locked)
