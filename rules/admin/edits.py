"""Reads a rulebook's history as edits, each all that one person saved at once, and reverts one."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from rules.admin.changes import Change
from rules.admin.draft import Draft
from rules.contents import stored_rows
from rules.models import ROW_MODELS, Rulebook
from rules.models.base import ORIGINAL


@dataclass(frozen=True)
class Edit:
    moment: datetime
    author: Any
    reason: str
    changes: list[Change] = field(default_factory=list)

    @property
    def id(self) -> str:
        return f"{self.moment:%Y%m%d%H%M%S%f}"


def edits_of(book: Rulebook) -> list[Edit]:
    """Newest first."""
    edits: dict[datetime, Edit] = {}
    for record, before, row in _records(book):
        reason = record.history_change_reason or ""
        if reason == ORIGINAL or (isinstance(row, Rulebook) and before is None):
            continue
        change = Change(row, None) if record.history_type == "-" else Change(before, row)
        if change.fields:
            edit = Edit(record.history_date, record.history_user, reason)
            edits.setdefault(edit.moment, edit).changes.append(change)
    return sorted(edits.values(), key=lambda edit: edit.moment, reverse=True)


def _records(book: Rulebook) -> Iterator[tuple[Any, Any, Any]]:
    """Each record with its row before and after, parents first."""
    # Deleted rows join these, since a join through one would lose the history of its tables.
    known: dict[Any, Any] = {book.pk: book} | {row.pk: row for row in stored_rows(book)}
    models: tuple[Any, ...] = (Rulebook, *ROW_MODELS)
    for model in models:
        field = getattr(model, "parent_field", "id")
        kind = model._meta.get_field(field).related_model or Rulebook
        parents = [pk for pk, row in known.items() if type(row) is kind]
        records = model.history.filter(**{f"{field}__in": parents})
        last: dict[Any, Any] = {}
        for record in records.select_related("history_user").order_by("history_id"):
            # Not `record.instance`, which makes a query for the fields that history leaves out.
            row = model(**{f.attname: getattr(record, f.attname) for f in record.tracked_fields})
            if model is not Rulebook:
                setattr(row, field, known[row.parent_id])
            known.setdefault(row.pk, row)
            yield record, last.get(row.pk), row
            last[row.pk] = None if record.history_type == "-" else row


def revert(draft: Draft, edit: Edit) -> list[str]:
    """Takes back just the fields that the edit changed. Returns what stands in the way."""
    for change in edit.changes:
        row = draft.rows.get(change.row.pk)
        if row and change.before and change.after:
            draft.put(row, {name: getattr(change.before, name) for name in change.fields})
        elif row and change.after:
            draft.withdraw(row)
        elif not row and not change.after:
            if change.row.parent_id not in draft.rows:
                return [f"{change.row}: {change.lineage[-2]} has since been deleted."]
            draft.add(copy(change.before))
    problems = [f"{fault.row}: {fault.message}" for fault in draft.faults()]
    return problems or [clash.message for clash in draft.clashes()]
