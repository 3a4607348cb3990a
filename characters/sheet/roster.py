"""Renames, benches, deletes and restores a character."""

from typing import Any

from django.utils import timezone

from characters.ledger.ledger import Ledger
from characters.ledger.locking import locked_character
from characters.ledger.requests import requests
from characters.models import Character, Entry
from characters.models.campaign import User


def rename(actor: User, character: Character, name: str) -> None:
    with locked_character(actor, character) as character:
        alter_locked(actor, character, f"Renamed from {character.name}", name=name)
        requests().follow_names(actor, character.campaign)


def bench(actor: User, character: Character, reason: str, *, benched: bool) -> None:
    with locked_character(actor, character) as character:
        alter_locked(actor, character, reason, benched=benched)


def delete(actor: User, character: Character) -> None:
    with locked_character(actor, character) as character:
        alter_locked(actor, character, "Deleted", deleted_at=timezone.now())


def restore(actor: User, character: Character) -> None:
    with locked_character(actor, character, even_if_deleted=True) as character:
        alter_locked(actor, character, "Restored", deleted_at=None)


def alter_locked(actor: User, character: Character, reason: str, **values: Any) -> None:
    """Sets fields that are not on the sheet, with a line in its history."""
    if all(getattr(character, field) == value for field, value in values.items()):
        return
    ledger = Ledger(actor)
    # Before the change too, so that those who lose sight of the sheet hear of it.
    ledger.log(character)
    for field, value in values.items():
        setattr(character, field, value)
    character.save(update_fields=list(values))
    ledger.write(character, [], reason, Entry.Kind.NOTE)
