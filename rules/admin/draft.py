"""Many changes to one rulebook: checked in memory by the admin's forms, then saved as one edit."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from copy import copy
from datetime import datetime
from typing import Any
from uuid import UUID

from django.forms import modelform_factory
from django.utils import timezone

from rules.admin.changes import Change, edited_fields
from rules.admin.forms import FORMS, RowForm
from rules.admin.scope import announce
from rules.admin.systems import unused_fields
from rules.clashes import Clash, clashes
from rules.loader import frozen
from rules.models import ROW_MODELS, Rulebook
from rules.models.base import ORIGINAL, POSITION_STEP, Row, free_key


def used_fields(book: Rulebook, model: type[Row]) -> list[str]:
    unused = unused_fields(book.system, model)
    return [name for name in edited_fields(model) if name not in unused]


class Draft:
    """To be saved, it must be made and saved under the rulebook's lock."""

    def __init__(self, book: Rulebook) -> None:
        self.book, self.rules = book, frozen(book)
        self.rows: dict[UUID | None, Any] = {book.pk: book}
        self._tables: dict[tuple[type[Row], UUID | None], list[Any]] = defaultdict(list)
        self._before: dict[UUID, Any] = {}
        self._touched: dict[UUID, Any] = {}
        self._forms: dict[type[Row], Any] = {}
        for model in ROW_MODELS:
            for row in model.objects.of(book):
                self._place(row)

    def _place(self, row: Row) -> None:
        setattr(row, row.parent_field, self.rows[row.parent_id])
        self.rows[row.pk] = row
        self.table(type(row), row.parent_id).append(row)

    def table(self, model: type[Row], parent: UUID | None) -> list[Any]:
        return self._tables[model, parent]

    def _touch(self, row: Any, *, new: bool = False) -> None:
        if row.pk not in self._touched:
            self._before[row.pk] = None if new else copy(row)
        self._touched[row.pk] = row

    def add(self, row: Row) -> None:
        """It keeps any key and position that it has, if it can. `edit` then checks it."""
        table = self.table(type(row), row.parent_id)
        row.key = free_key(row, {other.key for other in table})
        if row.position is None:
            row.position = max((other.position for other in table), default=0) + POSITION_STEP
        self._touch(row, new=True)
        self._place(row)

    def remove(self, row: Row) -> None:
        self._touch(row)
        self.table(type(row), row.parent_id).remove(row)
        del self.rows[row.pk]

    def rename(self, name: str) -> None:
        self._touch(self.book)
        self.book.name = name

    def edit(self, row: Row, values: Mapping[str, Any]) -> list[tuple[str, str]]:
        """Sets fields through the row's form, and returns each error with its field."""
        model = type(row)
        if model not in self._forms:
            fields = used_fields(self.book, model)
            self._forms[model] = modelform_factory(model, FORMS.get(model, RowForm), fields)
            self._forms[model].rulebook = self.book
        data = {name: getattr(row, name) for name in self._forms[model].base_fields}
        if row.pk not in self._touched and data == data | dict(values):
            return []
        self._touch(row)
        form = self._forms[model](data | dict(values), instance=row, drafted=self.rules)
        return [(field, str(error)) for field, errors in form.errors.items() for error in errors]

    def clashes(self) -> Iterator[Clash]:
        rows = (row for row in self._touched.values() if isinstance(row, Row))
        for model, parent in dict.fromkeys((type(row), row.parent_id) for row in rows):
            yield from clashes(model, self.table(model, parent))

    def changes(self) -> list[Change]:
        found = []
        for pk, row in self._touched.items():
            nested = isinstance(row, Row) and row.parent_id != self.book.pk
            parent = str(self.rows[row.parent_id]) if nested else ""
            found.append(Change(self._before[pk], self.rows.get(pk), parent))
        return [change for change in found if change.fields]

    def save(self, author: Any, reason: str) -> None:
        now, changes = timezone.now(), self.changes()
        for change in changes:
            row = change.row
            row._history_user, row._history_date, row._change_reason = author, now, reason
            if row is self.book:
                row.save()
            elif change.after is None:
                row.delete()
        for model in ROW_MODELS:
            if saved := [change for change in changes if type(change.after) is model]:
                self._write(model, saved, now)
        announce([self.book])

    def _write(self, model: Any, changes: list[Change], now: datetime) -> None:
        added = [change.after for change in changes if not change.before]
        edits = [change for change in changes if change.before]
        in_book = model.history.filter(**{model.rulebook_path: self.book})
        recorded = set(in_book.values_list("id", flat=True))
        originals = [change.before for change in edits if change.row.pk not in recorded]
        model.history.bulk_history_create(
            originals, default_change_reason=ORIGINAL, default_date=now
        )
        if edits:
            rows = [change.after for change in edits]
            model.objects.bulk_update(rows, {name for edit in edits for name in edit.fields}, 200)
            model.history.bulk_history_create(rows, update=True)
        if added:
            model.objects.bulk_create(added)
            model.history.bulk_history_create(added)
