"""Writes many edited rule rows of one kind, and their history."""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from rules.contents import values_of
from rules.models import Rulebook
from rules.models.base import ORIGINAL


def sign(row: Any, author: Any, moment: datetime, reason: str) -> None:
    """Rows that are saved with one moment are one edit in the history."""
    row._history_user, row._history_date, row._change_reason = author, moment, reason


def differing(before: Any, after: Any) -> list[str]:
    return [name for name, value in values_of(after).items() if getattr(before, name) != value]


def update_rows(model: Any, pairs: Sequence[tuple[Any, Any]], moment: datetime) -> None:
    """Each pair is a row as it is stored and, signed, as it is to be."""
    # Many rulebooks take the same values, and `bulk_update` would spell them out for each row.
    alike: dict[str, list[Any]] = defaultdict(list)
    edits = []
    for before, after in pairs:
        if fields := differing(before, after):
            edits.append((before, after))
        fields += ["last_shipped"] * (before.last_shipped != after.last_shipped)
        if fields:
            alike[json.dumps({name: getattr(after, name) for name in fields})].append(after.pk)
    for values, ids in alike.items():
        model._base_manager.filter(pk__in=ids).update(**json.loads(values))
    if alike:
        Rulebook.objects.filter(pk__in={after.book.pk for _, after in pairs}).update()
    if edits:
        records = model.history.filter(id__in=[after.pk for _, after in edits])
        recorded = set(records.values_list("id", flat=True))
        originals = [before for before, _ in edits if before.pk not in recorded]
        model.history.bulk_history_create(
            originals, default_change_reason=ORIGINAL, default_date=moment
        )
        model.history.bulk_history_create([after for _, after in edits], update=True)
