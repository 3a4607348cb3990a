"""One edit of many rule rows, with its history: worked out with no lock, and then written."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from types import SimpleNamespace
from typing import Any

from rules.contents import values_of
from rules.models import Rulebook
from rules.models.base import ORIGINAL
from rules.statements import Statement, deleting, inserting, run, updating


def differing(before: Any, after: Any) -> list[str]:
    return [name for name, value in values_of(after).items() if getattr(before, name) != value]


class Saving:
    """Each method takes rows of one kind. Their one moment makes them one edit in the history."""

    def __init__(self, author: Any, moment: datetime, reason: str | None = None) -> None:
        self.author_id, self.moment, self.reason = author and author.pk, moment, reason
        self._statements: list[Statement] = []
        self._books: set[Any] = set()

    def add(self, model: Any, rows: Sequence[Any], *, recorded: bool = True) -> None:
        if rows:
            self._change(inserting(model, rows), rows)
            self._record(model, rows if recorded else (), "+")

    def update(self, model: Any, pairs: Sequence[tuple[Any, Any]]) -> None:
        """Each pair is a row as it is stored, and as it is to be."""
        alike: dict[tuple[str, ...], list[Any]] = defaultdict(list)
        edits = []
        for before, after in pairs:
            if fields := differing(before, after):
                edits.append((before, after))
            fields += ["last_shipped"] * (before.last_shipped != after.last_shipped)
            if fields:
                alike[tuple(fields)].append(after)
        for names, rows in alike.items():
            self._change(updating(model, rows, names), rows)
        if edits:
            records = model.history.filter(id__in=[after.pk for _, after in edits])
            recorded = set(records.order_by().values_list("id", flat=True))
            originals = [before for before, _ in edits if before.pk not in recorded]
            self._record(model, originals, "+", original=True)
            self._record(model, [after for _, after in edits], "~")

    def delete(self, model: Any, rows: Sequence[Any]) -> None:
        """The rows of their own tables must be deleted too."""
        if rows:
            self._change(deleting(model, rows), rows)
            self._record(model, rows, "-")

    def rename(self, book: Rulebook) -> None:
        self._statements.append(updating(Rulebook, [book], ["name"]))
        self._books.add(book.pk)
        self._record(Rulebook, [book], "~")

    def write(self) -> None:
        """Under the rulebooks' locks, and only if they are still as they were read."""
        run(self._statements)
        Rulebook.objects.filter(pk__in=self._books).update()

    def _change(self, statement: Statement, rows: Sequence[Any]) -> None:
        self._statements.append(statement)
        self._books.update(row.book.pk for row in rows)

    def _record(self, model: Any, rows: Sequence[Any], kind: str, original: bool = False) -> None:
        history = model.history.model
        names = [field.attname for field in history.tracked_fields]
        signature = {
            "history_date": self.moment,
            "history_type": kind,
            "history_user_id": None if original else self.author_id,
            "history_change_reason": ORIGINAL if original else self.reason,
        }
        records = (SimpleNamespace(**signature, **{n: getattr(r, n) for n in names}) for r in rows)
        self._statements.append(inserting(history, records))
