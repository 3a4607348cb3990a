"""Writes many edited rule rows of one kind, and their history, in a few queries."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from rules.contents import edited_fields
from rules.models.base import ORIGINAL

BATCH = 200


def sign(row: Any, author: Any, moment: datetime, reason: str) -> None:
    """Rows that are saved with one moment are one edit in the history."""
    row._history_user, row._history_date, row._change_reason = author, moment, reason


def differing(before: Any, after: Any) -> list[str]:
    names = edited_fields(type(after))
    return [name for name in names if getattr(before, name) != getattr(after, name)]


def update_rows(model: Any, pairs: Sequence[tuple[Any, Any]], moment: datetime) -> None:
    """Each pair is a row as it is stored and, signed, as it is to be."""
    edits = [(before, after) for before, after in pairs if differing(before, after)]
    fields = {name for edit in edits for name in differing(*edit)}
    if any(before.last_shipped != after.last_shipped for before, after in pairs):
        fields.add("last_shipped")
    if fields:
        model.objects.bulk_update([after for _, after in pairs], fields, BATCH)
    if edits:
        records = model.history.filter(id__in=[after.pk for _, after in edits])
        recorded = set(records.values_list("id", flat=True))
        originals = [before for before, _ in edits if before.pk not in recorded]
        model.history.bulk_history_create(
            originals, default_change_reason=ORIGINAL, default_date=moment
        )
        model.history.bulk_history_create([after for _, after in edits], update=True)
