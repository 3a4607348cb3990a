"""The build that a form began from. The form carries it, so as to change only what it shows."""

from dataclasses import dataclass

from django.core import signing

from characters.builder.services import Stale
from characters.models import Character
from rules.engine.sheet import Sheet, dump_sheet, load_sheet

_PARTS = ("level", "level_ups", "attributes", "traits", "max_hp", "max_mp")


@dataclass(frozen=True)
class Start:
    name: str
    sheet: Sheet


def _salt(character: Character) -> str:
    return f"build {character.pk} {character.campaign_id} {character.draft}"


def pack(character: Character, start: Start) -> str:
    data = dump_sheet(start.sheet)
    gil = "gil" if start.sheet.starting_gil is None else "starting_gil"
    parts = (*_PARTS, *character.system.built_fields, *[gil] * character.draft)
    values = [start.name, {part: data[part] for part in parts}]
    return signing.Signer(salt=_salt(character)).sign_object(values, compress=True)


def unpack(character: Character, text: str) -> Start:
    try:
        name, parts = signing.Signer(salt=_salt(character)).unsign_object(text)
    except signing.BadSignature:
        why = "been reopened" if character.draft else "had its first roll"
        raise Stale(f"That was not saved: the character has {why} since the page loaded.") from None
    return Start(name, load_sheet(dump_sheet(character.sheet) | parts))
