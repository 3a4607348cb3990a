"""The `verify` command."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.core.management import BaseCommand, CommandError
from django.db import models, transaction
from pydantic import ValidationError

from campaigns.management.existing_site import prepare_existing_site
from campaigns.site.backups.backup import FAILURES
from campaigns.site.backups.census import census
from characters.ledger.ledger import replay
from characters.models import Character
from characters.models.stored import StoresJson, Unreadable
from rules.engine.changes import Change, diff
from rules.engine.wording import count

BATCH = 500


class Command(BaseCommand):
    help = "Read every stored row and replay every sheet's ledger. The server may be running."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            prepare_existing_site()
            faults = [*_unreadable_rows(), *_sheets_unlike_their_ledgers()]
        except FAILURES as error:
            raise CommandError(f"The site could not be verified: {error}") from error
        for fault in faults:
            self.stdout.write(fault)
        if faults:
            raise CommandError(f"Found {count(len(faults), 'fault')}.")
        self.stdout.write(f"Every row reads, and every sheet matches its ledger: {census()}.")


def _named(row: Any) -> str:
    address = f" ({row.get_absolute_url()})" if hasattr(row, "get_absolute_url") else ""
    return f"{row._meta.db_table} {row.pk}{address}"


def _unreadable_rows() -> Iterator[str]:
    stores: list[type[models.Model]] = [m for m in apps.get_models() if issubclass(m, StoresJson)]
    for model in stores:
        for row in model._base_manager.order_by("pk").iterator(BATCH):
            if isinstance(row, StoresJson) and row.unreadable:
                yield f"{_named(row)}: {_cause(row.unreadable)}"


def _cause(error: Unreadable) -> str:
    if not isinstance(error.__cause__, ValidationError):
        return str(error.__cause__ or error)
    first = error.__cause__.errors()[0]
    return f"cannot read {'.'.join(map(str, first['loc'])) or 'it'}: {first['msg']}"


def _sheets_unlike_their_ledgers() -> Iterator[str]:
    for pk in list(Character.holders.values_list("pk", flat=True)):
        if not _differences(pk):
            continue
        # A write between reading the sheet and its entries would look like a difference.
        with transaction.atomic():
            character = Character.holders.get(pk=pk)
            character.campaign.lock()
            differences = _differences(pk)
        for change in differences:
            part = f"{change.field} {change.key}".strip()
            values = f"{change.after}, but its ledger gives {change.before}"
            yield f"{_named(character)}: {part} is {values}"


def _differences(pk: Any) -> list[Change]:
    """Empty where the sheet or one of its entries cannot be read, which is reported as that."""
    try:
        character = Character.holders.get(pk=pk)
        return diff(replay(character), character.sheet)
    except (Unreadable, Character.DoesNotExist):
        return []
