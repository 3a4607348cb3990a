"""Copies a rulebook, row by row. The keys are kept, so every sheet reads the same under both."""

from typing import Any
from uuid import UUID, uuid4

from django.db import transaction

from rules.contents import values_of
from rules.models import ROW_MODELS, Rulebook


@transaction.atomic
def copy_rulebook(source: Rulebook, name: str, *, for_a_player: bool = False) -> Rulebook:
    """The copy remembers what the shipped rulebook said, so that it can follow it."""
    # An edit of the shipped rulebook that is being passed on would miss the copy.
    Rulebook.objects.get(system=source.system, shipped=True).lock()
    source = source.lock()
    copy = Rulebook.objects.create(
        system=source.system, name=name, last_shipped=source.last_shipped
    )
    copies: dict[UUID | None, Any] = {source.pk: copy}
    for model in ROW_MODELS:
        rows = list(model.objects.of(source))
        if for_a_player:
            rows = [row for row in rows if row.last_shipped or not row.wholly_secret]
        for row in rows:
            setattr(row, model.parent_field, copies[row.parent_id])
            copies[row.pk] = row
            row.pk = uuid4()
            if source.shipped:
                row.last_shipped = values_of(row)
            for field in row.secret_fields if for_a_player else ():
                setattr(row, field, row.last_shipped.get(field, ""))
        model.objects.bulk_create(rows)
    copy.refresh_from_db(fields=["version"])
    return copy
