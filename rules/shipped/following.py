"""Makes house rulebooks follow their shipped one, in every field that their GMs have not edited."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from rules.contents import Contents, contents_of, released, stored_rows
from rules.models import Rulebook
from rules.shipped.files import shipped_rulebook
from rules.shipped.merge import Merge
from rules.site import announce

BOOKS_AT_ONCE, ROWS_AT_ONCE = 25, 2000


def followed(book: Rulebook) -> Contents:
    """What the rulebook would hold with no edits of its own."""
    if book.shipped:
        return released(shipped_rulebook(book.system))
    return contents_of(stored_rows(Rulebook.objects.get(system=book.system, shipped=True)))


@contextmanager
def editing(book: Rulebook) -> Iterator[Rulebook]:
    """One edit, under the rulebook's lock. It is then passed on, and open pages are told of it."""
    read_at = Rulebook.objects.get(pk=book.pk).version if book.shipped else None
    before = contents_of(stored_rows(book)) if book.shipped else {}
    with transaction.atomic():
        locked = book.lock()
        version = locked.version
        yield locked
        edited = book.lock()
        if edited.version == version:
            return
        announce([book])
        if not book.shipped:
            return
        in_step = version == read_at and not _behind(edited).exists()
        _houses(book).update(last_shipped={})
    transaction.on_commit(
        lambda: pass_on(edited, "Changed in the book", before if in_step else None)
    )


def pass_on(shipped: Rulebook, reason: str, before: Contents | None = None) -> None:
    """Brings up the house rulebooks that lack its stamp, a few at a time, so that play goes on.

    `before` is what they all last followed, if that is known. Those that a crash leaves behind are
    brought up by the next edit, or the next start.
    """
    if not _behind(shipped).exists():
        return
    now = contents_of(stored_rows(shipped))
    changed = [path for path in before | now if before.get(path) != now.get(path)] if before else []
    merge = Merge(now, reason, changed)
    at_once = min(ROWS_AT_ONCE // len(changed or now) + 1, BOOKS_AT_ONCE)
    while houses := list(_behind(shipped)[:at_once]):
        saving = merge.into(houses)
        with transaction.atomic():
            # A shipped rulebook's lock is always taken before a house's.
            if shipped.lock().version != shipped.version:
                # That later edit has found these behind, and passes on this one too.
                return
            some = _houses(shipped).filter(pk__in=[house.pk for house in houses])
            versions = some.select_for_update(no_key=True).values_list("version", flat=True)
            if list(versions) == [house.version for house in houses]:
                saving.write()
                some.update(last_shipped=shipped.last_shipped)
                announce(houses)


def _houses(shipped: Rulebook) -> QuerySet[Rulebook]:
    return Rulebook.objects.filter(system=shipped.system, shipped=False).order_by("pk")


def _behind(shipped: Rulebook) -> QuerySet[Rulebook]:
    return _houses(shipped).exclude(last_shipped=shipped.last_shipped)
