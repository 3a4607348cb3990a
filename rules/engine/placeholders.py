"""Fills the numbers that a text quotes, so that what players read is the rule in force.

`{tagged_bonus}` names a value, and `{bands.easy.number}` the way to one. After a colon, `+` gives
it a sign, `harder` makes it "20 harder" or "20 easier", and a noun (`day`, `try/tries`) counts it.
"""

import re
from collections.abc import Mapping
from dataclasses import is_dataclass

from rules.engine.wording import count, harder, number, signed

PLACEHOLDER = re.compile(r"\{([\w.-]{1,200})(?::([^{}\n]{1,40}))?\}")


def filled(text: str, *sources: object) -> str:
    """Each value is from the first source that has it. Other braces stay as they were typed."""

    def fill(match: re.Match[str]) -> str:
        value, style = look_up(match[1], *sources), match[2]
        if not isinstance(value, int):
            return match[0] if value is None else value
        if style in (None, "+", "harder"):
            return {None: number, "+": signed, "harder": harder}[style](value)
        return count(value, *style.split("/", 1))

    return PLACEHOLDER.sub(fill, text)


def quoted(text: str) -> list[str]:
    return [match[1] for match in PLACEHOLDER.finditer(text)]


def look_up(path: str, *sources: object) -> int | str | None:
    """Only numbers are reached through rows, so that no text can quote one that is for GMs."""
    for source in sources:
        if isinstance(source, Mapping) and isinstance(text := source.get(path), int | str):
            return text
        value = source
        for key in path.split("."):
            value = _part(value, key)
        if type(value) is int:
            return value
    return None


def _part(whole: object, key: str) -> object:
    if isinstance(whole, Mapping):
        return whole.get(key)
    if isinstance(whole, tuple):
        return next((row for row in whole if getattr(row, "key", None) == key), None)
    return vars(whole).get(key) if is_dataclass(whole) else None
