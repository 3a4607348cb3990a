"""Renames, benches, deletes and restores a character."""

from typing import Any

from django.utils import timezone

from characters.ledger.ledger import Ledger
from characters.ledger.locking import locked, locked_campaign
from characters.models import Character, Entry
from characters.models.campaign import User


def alter(actor: User, character: Character, reason: str, **values: Any) -> None:
    """Sets fields that are not on the sheet, with a line in its history."""
    with locked(character) as character:
        if all(getattr(character, field) == value for field, value in values.items()):
            return
        character.notify()
        for field, value in values.items():
            setattr(character, field, value)
        character.save(update_fields=list(values))
        ledger = Ledger(actor)
        ledger.write(character, [], reason, Entry.Kind.NOTE)
        ledger.close()


def delete(actor: User, character: Character) -> None:
    alter(actor, character, "Deleted", deleted_at=timezone.now())


def restore(actor: User, character: Character) -> None:
    with locked_campaign(character.campaign):
        if (
            Character.objects.filter(pk=character.pk)
            .exclude(deleted_at=None)
            .update(deleted_at=None)
        ):
            with locked(character) as restored:
                ledger = Ledger(actor)
                ledger.write(restored, [], "Restored", Entry.Kind.NOTE)
                ledger.close()
