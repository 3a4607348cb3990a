"""Reads a rulebook's history as edits, each all that one person saved at once, and reverts one."""

from collections.abc import Collection
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import OuterRef, Q

from rules.admin.changes import Change
from rules.admin.draft import Draft
from rules.contents import stored_rows
from rules.models import ROW_MODELS, Rulebook, children_of
from rules.models.base import ORIGINAL


@dataclass(frozen=True)
class Edit:
    moment: datetime
    author: Any
    reason: str
    changes: list[Change] = field(default_factory=list)

    @property
    def id(self) -> str:
        return _id(self.moment)


class History:
    """Reads in full only the records of the edits that are asked for."""

    def __init__(self, book: Rulebook, of: Any = None) -> None:
        """With `of`, it has only the changes to that row and its tables."""
        # Deleted rows join these, since a join through one would lose the history of its tables.
        self._rows: dict[Any, Any] = {book.pk: book} | {row.pk: row for row in stored_rows(book)}
        self._tables: list[tuple[Any, Any, set[datetime]]] = []
        model: Any
        for model in (Rulebook, *ROW_MODELS):
            records = model.history.filter(self._within(model, of or book)).order_by()
            edited = records.filter(~Q(history_change_reason=ORIGINAL))
            if model is Rulebook:
                edited = edited.exclude(history_type="+")
            found = list(edited.values_list("history_date", "history_type").distinct())
            if any(kind == "-" for _, kind in found) and children_of(model):
                for record in records.filter(history_type="-"):
                    self._rows.setdefault(record.id, self._row(model, record))
            self._tables.append((model, records, {moment for moment, _ in found}))

    def _within(self, model: Any, top: Any) -> Q:
        if isinstance(top, model):
            return Q(id=top.pk)
        if model is Rulebook:
            return Q(id__in=[])
        kind = model._meta.get_field(model.parent_field).related_model
        parents = (row for row in self._rows.values() if type(row) is kind)
        whole = isinstance(top, Rulebook)
        under = [row.pk for row in parents if whole or top in getattr(row, "lineage", ())]
        return Q(**{f"{model.parent_field}__in": under})

    def _row(self, model: Any, record: Any) -> Any:
        # Not `record.instance`, which makes a query for the fields that history leaves out.
        row = model(**{f.attname: getattr(record, f.attname) for f in record.tracked_fields})
        if model is not Rulebook:
            setattr(row, model.parent_field, self._rows[row.parent_id])
        return row

    @property
    def moments(self) -> list[datetime]:
        """When each edit was saved, newest first."""
        return sorted({each for *_, moments in self._tables for each in moments}, reverse=True)

    def edits(self, moments: Collection[datetime]) -> list[Edit]:
        """Newest first, with parents before their tables. A save that altered nothing is none."""
        edits: dict[datetime, Edit] = {}
        for model, records, own in self._tables:
            for record, before in _with_earlier(records, own.intersection(moments)):
                row = self._row(model, record)
                change = Change(before and self._row(model, before), row)
                change = Change(row, None) if record.history_type == "-" else change
                reason = record.history_change_reason or ""
                if change.fields and reason != ORIGINAL and (before or model is not Rulebook):
                    edit = Edit(record.history_date, record.history_user, reason)
                    edits.setdefault(edit.moment, edit).changes.append(change)
        return sorted(edits.values(), key=lambda edit: edit.moment, reverse=True)

    def edit(self, edit_id: str) -> Edit | None:
        found = self.edits([moment for moment in self.moments if _id(moment) == edit_id])
        return next(iter(found), None)


def _with_earlier(records: Any, moments: Collection[datetime]) -> list[tuple[Any, Any]]:
    """The records of those moments, each with the one before it unless that is a deletion."""
    if not moments:
        return []
    earlier = records.model.objects.filter(id=OuterRef("id"), history_id__lt=OuterRef("history_id"))
    chosen = records.filter(history_date__in=moments).annotate(
        earlier=earlier.order_by("-history_id").values("history_id")[:1]
    )
    found = list(chosen.select_related("history_user").order_by("history_id"))
    before = records.exclude(history_type="-").in_bulk([each.earlier for each in found])
    return [(each, before.get(each.earlier)) for each in found]


def _id(moment: datetime) -> str:
    return f"{moment:%Y%m%d%H%M%S%f}"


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
