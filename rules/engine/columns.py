"""Named values on one line, as in "Tier = 3; CP = 15": a table's row, or an item's traits."""

import re

from rules.engine.errors import Refused
from rules.engine.formulas import is_name, name_key
from rules.engine.names import tidy
from rules.engine.rulebook import ChoiceTable

_WHOLE = re.compile(r"[+−–-]?[0-9]{1,9}")


def columns(text: str) -> dict[str, str]:
    """A name that stands alone has an empty value."""
    found: dict[str, str] = {}
    for part in filter(str.strip, text.split(";")):
        name, _, value = map(tidy, part.partition("="))
        if not is_name(name):
            raise Refused(f"“{tidy(part)}” should be a name and its value, as in Tier = 3.")
        if name_key(name) in map(name_key, found):
            raise Refused(f"{name} is there twice.")
        found[name] = value
    return found


def headings(table: ChoiceTable) -> dict[str, str]:
    """Every column that any of its rows has, by `name_key`, as it is first spelled."""
    found: dict[str, str] = {}
    for choice in table.choices:
        for name in columns(choice.values):
            found.setdefault(name_key(name), name)
    return found


def cells(text: str) -> dict[str, str]:
    """By `name_key`."""
    return {name_key(name): value for name, value in columns(text).items()}


def is_number(value: str) -> bool:
    return bool(_WHOLE.fullmatch(value))


def as_number(value: str) -> int:
    """In a formula words count as 1, and no words as 0."""
    return int(re.sub("[−–]", "-", value)) if is_number(value) else int(bool(value))
