"""Many changes to one rulebook: checked in memory by the admin's forms, then saved as one edit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from typing import Any, NamedTuple
from uuid import UUID

import pydantic
from django.core.exceptions import ValidationError
from django.forms import modelform_factory
from django.utils import timezone

from rules.admin.changes import Change
from rules.admin.forms import FORMS, RowForm
from rules.admin.hints import did_you_mean
from rules.admin.systems import unused_fields
from rules.clashes import Clash, clashes
from rules.contents import Contents, Path, edited_fields, model_at, stored_rows
from rules.engine import rulebook as engine
from rules.engine.formula_checks import objections
from rules.loader import freeze, frozen
from rules.models import ROW_MODELS, Rulebook, children_of
from rules.models.base import POSITION_STEP, NamedRow, Row, free_key
from rules.saving import Saving
from rules.shipped.following import editing
from rules.shipped.merge import give_way

Table = tuple[type[Row], UUID | None]


def used_fields(book: Rulebook, model: type[Row]) -> list[str]:
    unused = unused_fields(book.system, model)
    return [name for name in edited_fields(model) if name not in unused]


class Fault(NamedTuple):
    row: Any
    field: str
    message: str


class Draft:
    def __init__(self, book: Rulebook, rows: Iterable[Row] | None = None) -> None:
        """Given its `rows`, it needs no database, and cannot be saved."""
        self.book, self.version = copy(book), str(book.version)
        self.rows: dict[UUID | None, Any] = {book.pk: self.book}
        self._tables: dict[Table, list[Any]] = defaultdict(list)
        self._keys: dict[Table, dict[str, Any]] = defaultdict(dict)
        self._last: dict[Table, int] = {}
        """A table's highest position, from its first new row on."""
        self._before: dict[UUID, Any] = {}
        self._touched: dict[UUID, Any] = {}
        self._forms: dict[type[Row], Any] = {}
        for row in stored_rows(book) if rows is None else rows:
            self._place(row)
        self.rules = frozen(book) if rows is None else self.result()
        """As they stood before the draft."""

    def _place(self, row: Row) -> None:
        setattr(row, row.parent_field, self.rows[row.parent_id])
        self.rows[row.pk] = row
        self.table(type(row), row.parent_id).append(row)
        self._keys[type(row), row.parent_id][row.key] = row

    def table(self, model: type[Row], parent: UUID | None) -> list[Any]:
        return self._tables[model, parent]

    def keyed(self, model: type[Row], parent: UUID | None, key: str) -> Any:
        return self._keys[model, parent].get(key)

    def every_row(self) -> list[Any]:
        """Each comes after its parent."""
        return [row for row in self.rows.values() if row is not self.book]

    def _touch(self, row: Any, *, new: bool = False) -> None:
        if row.pk not in self._touched:
            self._before[row.pk] = None if new else copy(row)
        self._touched[row.pk] = row

    def add(self, row: Row) -> None:
        """It keeps any key and position that it has, if it can. Nothing is checked yet."""
        table = type(row), row.parent_id
        row.key = free_key(row, self._keys[table])
        if row.position is None:
            if table not in self._last:
                self._last[table] = max((each.position for each in self.table(*table)), default=0)
            row.position = self._last[table] + POSITION_STEP
        if table in self._last:
            self._last[table] = max(self._last[table], row.position)
        self._touch(row, new=True)
        self._place(row)

    def put(self, row: Any, values: Mapping[str, Any]) -> None:
        """Sets fields of a row, or of the rulebook, to values of the right types, unchecked."""
        if any(getattr(row, name) != value for name, value in values.items()):
            self._touch(row)
            for name, value in values.items():
                setattr(row, name, value)

    def withdraw(self, row: Row) -> None:
        """Deletes a row with its tables, or retires one that sheets or the book may hold."""
        if not row.deletable:
            self.put(row, {"retired": True})
            return
        for model in children_of(type(row)):
            for child in list(self.table(model, row.pk)):
                self.withdraw(child)
        self._touch(row)
        self.table(type(row), row.parent_id).remove(row)
        del self.rows[row.pk], self._keys[type(row), row.parent_id][row.key]

    def become(self, contents: Contents, book: Contents) -> None:
        """Takes these contents, unchecked, and withdraws the other rows. `book` is what it follows.

        A row that is withdrawn but stays gives up its name, if another now has it.
        """
        rows: dict[Path, Any] = {(): self.book} | {row.path: row for row in self.every_row()}
        for path, values in contents.items():
            model, row = model_at(path), rows.get(path)
            if row is None:
                parent = {model.parent_field: rows[path[:-2]]}
                rows[path] = model(
                    key=path[-1], last_shipped=book.get(path, {}), **values, **parent
                )
                self.add(rows[path])
                continue
            # Nobody chooses the order of the numbers, or of the cost chart.
            self.put(row, values | ({} if model.frozen else {"position": row.position}))
            if path in book and (row.pk in self._touched or values == book[path]):
                self.put(row, {"last_shipped": book[path]})
        staying: dict[Table, list[Any]] = defaultdict(list)
        for path, row in rows.items():
            if path and path not in contents and (len(path) == 2 or path[:-2] in contents):
                if not row.retired:
                    self.withdraw(row)
                if isinstance(row, NamedRow) and row.pk in self.rows:
                    self._touch(row)
                    staying[type(row), row.parent_id].append(row)
        for table, withdrawn in staying.items():
            give_way(withdrawn, self.table(*table))

    def edit(self, row: Row, values: Mapping[str, Any]) -> list[tuple[str, str]]:
        """Sets fields through the row's form, and returns each error with its field."""
        if row.pk not in self._touched and all(getattr(row, k) == v for k, v in values.items()):
            return []
        self._touch(row)
        return self._submit(row, values, self.rules)

    def _submit(
        self, row: Row, values: Mapping[str, Any], rules: engine.Rulebook
    ) -> list[tuple[str, str]]:
        model = type(row)
        if model not in self._forms:
            fields = used_fields(self.book, model)
            self._forms[model] = modelform_factory(model, FORMS.get(model, RowForm), fields)
            self._forms[model].rulebook = self.book
        data = {name: getattr(row, name) for name in self._forms[model].base_fields}
        form = self._forms[model](data | dict(values), instance=row, drafted=rules)
        return [
            (field, _explained(form, field, error))
            for field, errors in form.errors.as_data().items()
            for error in errors
        ]

    def faults(self) -> Iterator[Fault]:
        """Checks each changed row by its form, against the rules as the whole draft leaves them.

        A row in a table, such as a use, is checked along with all of its own tables.
        """
        changed = {change.lineage[:2][-1].pk for change in self.changes()}
        rows = [row for row in self.every_row() if row.lineage[:2][-1].pk in changed]
        for row in rows:
            self._touch(row)
        try:
            rules = self.result()
        except pydantic.ValidationError as error:
            # Such as an unknown kind of use. Only its own form can be trusted until it is mended.
            places = {part for each in error.errors() for part in each["loc"]}
            found = (
                Fault(row, *each) for row in rows for each in self._submit(row, {}, self.rules)
            )
            named = [fault for fault in found if fault.field in places]
            yield from named or [Fault(rows[0], "", f"{error.errors()[0]['msg']}.")]
            return
        for row in rows:
            yield from (Fault(row, *each) for each in self._submit(row, {}, rules))

    def clashes(self) -> Iterator[Clash]:
        """Between rows that each passed their form."""
        rows = (row for row in self._touched.values() if isinstance(row, Row))
        tables = dict.fromkeys((type(row), row.parent_id) for row in rows)
        found = [clash for table in tables for clash in clashes(table[0], self.table(*table))]
        yield from found or self._spoilt_formulas()

    def _spoilt_formulas(self) -> Iterator[Clash]:
        known = objections(self.rules)
        for each in objections(self.result()):
            table = self.table(model_at((each.section,)), self.book.pk)
            row = next(row for row in table if row.key == each.key)
            if each not in known and not (row.retired and each.field == "formula"):
                yield Clash([row], each.field, each.text)

    def result(self) -> engine.Rulebook:
        rows = defaultdict(list)
        for row in sorted(self.every_row(), key=lambda row: (row.position, row.key)):
            rows[type(row)].append(row)
        return freeze(self.book, rows)

    def changes(self) -> list[Change]:
        found = (Change(self._before[pk], self.rows.get(pk)) for pk in self._touched)
        return [change for change in found if change.row and change.fields]

    def save(self, author: Any, reason: str) -> bool:
        """Saves nothing, and returns False, if the rulebook has changed since the draft began."""
        with self.saved(author, reason) as done:
            return done

    @contextmanager
    def saved(self, author: Any, reason: str) -> Iterator[bool]:
        """`save`, for a caller with more to do in its transaction."""
        saving = self._worked_out(Saving(author, timezone.now(), reason))
        with editing(self.book) as locked:
            if current := str(locked.version) == self.version:
                saving.write()
            yield current

    def _worked_out(self, saving: Saving) -> Saving:
        touched = defaultdict(list)
        for pk, row in self._touched.items():
            touched[type(row)].append((self._before[pk], row, pk in self.rows))
        for model in reversed(ROW_MODELS):
            saving.delete(model, [row for old, row, stays in touched[model] if old and not stays])
        for model in ROW_MODELS:
            pairs = [(old, row) for old, row, stays in touched[model] if stays]
            saving.update(model, [pair for pair in pairs if pair[0]])
            saving.add(model, [row for old, row in pairs if not old])
        if any(Change(old, book).fields for old, book, _ in touched[Rulebook]):
            saving.rename(self.book)
        return saving


def _explained(form: Any, field: str, error: ValidationError) -> str:
    """A drop-down's own message assumes that its choices are in view."""
    if error.code != "invalid_choice":
        return " ".join(error.messages)
    typed = str(form.data[field])
    choices = {str(key): str(name) for key, name in form.fields[field].choices if key}
    return f"“{typed[:60]}” is not one of the choices. {did_you_mean(typed, choices)}".strip()
