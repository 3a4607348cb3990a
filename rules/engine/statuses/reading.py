"""Reads a status as an action or an item writes it: "Blind 4", or "Poison 2 for 3"."""

import re
from typing import NamedTuple

from rules.engine.names import tidy
from rules.engine.rulebook import Rulebook
from rules.engine.systems import SYSTEMS

_STATUS = re.compile(
    r"(?P<name>.*?)(?: \(?(?:(?P<number>[0-9]{1,2})|∞)\)?)?(?: for (?P<timer>[0-9]{1,2}))?",
    re.IGNORECASE,
)


class Given(NamedTuple):
    name: str
    level: int
    timer: int | None


def read_status(book: Rulebook, text: str) -> Given:
    found = _STATUS.fullmatch(tidy(text))
    assert found
    number, timer = (int(found[part] or 0) for part in ("number", "timer"))
    return numbered(book, found["name"], number, timer)


def numbered(book: Rulebook, name: str, number: int = 0, timer: int = 0) -> Given:
    """A lone number is the level in a system whose statuses have levels, and else the timer."""
    if SYSTEMS[book.system].status_levels:
        return Given(name, number or 1, timer or None)
    return Given(name, number, timer) if timer else Given(name, 0, number or None)
