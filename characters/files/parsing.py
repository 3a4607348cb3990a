"""Reads the bytes or the text of a character file, and says in one line what is wrong with it."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from characters.files.doubts import near
from characters.files.format import FORMAT, LARGEST_FILE, TOO_LARGE, VERSION, CharacterFile
from rules.engine.errors import Refused
from rules.engine.names import LONGEST_NAME, fold
from rules.engine.systems import SYSTEMS
from rules.text import text_of

_FENCE = re.compile(r"\A(?:```\w*|\[code\])|(?:```|\[/code\])\Z", re.IGNORECASE)
"""A file that was shared in a chat or a post comes with this around it."""


def decode(content: bytes) -> str:
    if len(content) > LARGEST_FILE:
        raise Refused(TOO_LARGE)
    return text_of(content, "The file is not plain text. Save it again as UTF-8 text.")


def parse(content: bytes) -> CharacterFile:
    """Raises `Refused` with one line that names the cause."""
    return from_json(decode(content))


def from_json(text: str) -> CharacterFile:
    if len(text) > LARGEST_FILE:
        raise Refused(TOO_LARGE)
    try:
        data = json.loads(_FENCE.sub("", text.strip()), object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise Refused(f"The file is not valid JSON: {error}.") from None
    if not isinstance(data, dict) or fold(str(data.get("format"))) != FORMAT:
        raise Refused(f'This is not a character file: "format" should be "{FORMAT}".')
    version = str(data.get("version")).strip().partition(".")[0]
    if version.isdecimal() and float(version) > VERSION:
        raise Refused("The file comes from a newer version of Crystal Table. Upgrade to open it.")
    return validate({key: value for key, value in data.items() if value is not None})


def validate(data: Mapping[str, Any]) -> CharacterFile:
    if unknown := next((key for key in data if key not in CharacterFile.model_fields), None):
        hint = "".join(f' Did you mean "{key}"?' for key in _near_keys(unknown))
        raise Refused(f'"{_shown(unknown)}" is not a key of a character file.{hint}')
    try:
        file = CharacterFile.model_validate(data)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        where = " → ".join(_shown(part) for part in first["loc"] if part != "[key]")
        cause = first["msg"].removeprefix("Value error, ")
        raise Refused(f'"{where}": {cause}.' if where else f"{cause}.") from None
    file.format, file.system = FORMAT, fold(file.system)
    if not 1 <= file.version <= VERSION:
        raise Refused(f'"version" should be from 1 to {VERSION}.')
    if file.system not in SYSTEMS:
        raise Refused(f'"system" should be one of {", ".join(SYSTEMS)}.')
    return file


def _near_keys(key: str) -> list[str]:
    return near(key[:LONGEST_NAME], CharacterFile.model_fields)[:1]


def _shown(part: str | int) -> str:
    """A key, or a place in a list, in a form that any message can hold."""
    if isinstance(part, int):
        return f"number {part + 1}"
    return "".join(char if char.isprintable() else "?" for char in part[:LONGEST_NAME])


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keys that differ only in their spacing become one later, so they count as repeats too."""
    data: dict[str, Any] = {}
    for key, value in pairs:
        first = data.setdefault(" ".join(key.split()), value)
        if first is not value and first != value:
            raise Refused(f'"{_shown(key)}" is given twice, with different values.')
    return data
