"""Reads the shipped rulebooks from their TOML files, with no database and no Django."""

import tomllib
from dataclasses import fields
from functools import cache
from importlib.resources import files
from typing import Any

from rules.engine.rulebook import RULEBOOK, Rulebook
from rules.engine.systems import SYSTEMS

_NO_ROWS = ("system", "name", "costs", "numbers")
_SECTIONS = [field.name for field in fields(Rulebook) if field.name not in _NO_ROWS]


@cache
def shipped_rulebook(system: str) -> Rulebook:
    """Raises LookupError for a system that has no shipped rulebook."""
    return parse_rulebook(system, _text(system))


def parse_rulebook(system: str, text: str) -> Rulebook:
    """Raises pydantic's ValidationError for an unknown key or a value of the wrong type."""
    data = _extended(_whole(text))
    for section in _SECTIONS:
        data[section] = {key: _row(key, row) for key, row in data.get(section, {}).items()}
    return RULEBOOK.validate_python({**data, "system": system}, extra="forbid")


def _text(system: str) -> str:
    if system not in SYSTEMS:
        raise LookupError(f"No rulebook is shipped for the system {system!r}.")
    return SYSTEMS[system].rulebook_file.read_text(encoding="utf-8")


def _whole(text: str) -> dict[str, Any]:
    """A file with its `parts`, which are further files in the data folder, laid over it in turn."""
    data = tomllib.loads(text)
    for name in data.pop("parts", ()):
        part = files("rules") / "data" / name
        data = _laid_over(data, tomllib.loads(part.read_text(encoding="utf-8")))
    return data


def _extended(data: dict[str, Any]) -> dict[str, Any]:
    """Lays a file over the one it `extends`, field by field, after dropping what it is `without`.

    A new skill goes at the end of its category.
    """
    if "extends" not in data:
        return data
    base = _extended(_whole(_text(data.pop("extends"))))
    for path in data.pop("without", ()):
        _drop(base, path.split("."))
    merged = _laid_over(base, data)
    order = [*merged.get("categories", ()), ""]
    merged["skills"] = dict(
        sorted(merged["skills"].items(), key=lambda item: order.index(item[1].get("category", "")))
    )
    return merged


def _drop(table: dict[str, Any], path: list[str]) -> None:
    """A path is keys joined by dots, in which * is every row: skills.*.tasks."""
    for key in list(table) if path[0] == "*" else table.keys() & path[:1]:
        if path[1:]:
            _drop(table[key], path[1:])
        else:
            del table[key]


def _laid_over(base: dict[str, Any], data: dict[str, Any]) -> dict[str, Any]:
    tables = (key for key in base.keys() & data.keys() if isinstance(data[key], dict))
    return base | data | {key: _laid_over(base[key], data[key]) for key in tables}


def _row(key: str, row: dict[str, Any]) -> dict[str, Any]:
    """A table of rows inside it becomes a list."""
    nested = {
        name: [_row(*item) for item in table.items()]
        for name, table in row.items()
        if isinstance(table, dict) and all(isinstance(each, dict) for each in table.values())
    }
    return {**row, **nested, "key": key}
