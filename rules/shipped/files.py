"""Reads the shipped rulebooks from their TOML files, with no database and no Django."""

import tomllib
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rules.engine.rulebook import Rulebook
from rules.engine.systems import SYSTEMS

_SECTIONS = ("categories", "skills", "bands", "supports", "jobs", "races")
_NESTED = ("tasks", "uses", "bonuses")


@cache
def shipped_rulebook(system: str) -> Rulebook:
    """Raises LookupError for a system that has no shipped rulebook."""
    return parse_rulebook(system, _text(system))


def parse_rulebook(system: str, text: str) -> Rulebook:
    """Raises pydantic's ValidationError for an unknown key or a value of the wrong type."""
    data = _extended(tomllib.loads(text))
    for section in _SECTIONS:
        data[section] = {key: _row(key, row) for key, row in data.get(section, {}).items()}
    return TypeAdapter(Rulebook).validate_python({**data, "system": system}, extra="forbid")


def _text(system: str) -> str:
    if system not in SYSTEMS:
        raise LookupError(f"No rulebook is shipped for the system {system!r}.")
    return SYSTEMS[system].rulebook_file.read_text(encoding="utf-8")


def _extended(data: dict[str, Any]) -> dict[str, Any]:
    """Lays a file over the one it `extends`. A new skill goes at the end of its category."""
    if "extends" not in data:
        return data
    base = tomllib.loads(_text(data.pop("extends")))
    merged = base | data | {name: base.get(name, {}) | data.get(name, {}) for name in _SECTIONS}
    order = [*merged["categories"], ""]
    merged["skills"] = dict(
        sorted(merged["skills"].items(), key=lambda item: order.index(item[1].get("category", "")))
    )
    return merged


def _row(key: str, row: dict[str, Any]) -> dict[str, Any]:
    nested = {name: [_row(*item) for item in row[name].items()] for name in _NESTED if name in row}
    return {**row, **nested, "key": key}
