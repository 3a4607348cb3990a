"""Reads a status as an action or an item writes it: "Blind 4", or "Poison 2 for 3"."""

import re
from typing import NamedTuple

from rules.engine.names import tidy
from rules.engine.rulebook import Rulebook
from rules.engine.systems import SYSTEMS

_NUMBERED = re.compile(r"(?P<name>.*?)(?: \(?(?:(?P<number>[0-9]{1,2})|∞)\)?)?")
_CHANCE = re.compile(r"(?P<status>.*?)(?: \(?(?P<chance>[0-9]{1,3}) ?%\)?)?", re.DOTALL)
_TIMED = re.compile(r"(?P<rest>.+) for (?P<timer>[0-9]{1,2})", re.IGNORECASE)


class Given(NamedTuple):
    name: str
    level: int
    timer: int | None


def read_status(book: Rulebook, text: str) -> Given:
    rest, timer = split_timer(tidy(text))
    found = _NUMBERED.fullmatch(rest)
    assert found
    return numbered(book, found["name"], int(found["number"] or 0), timer)


def with_chance(book: Rulebook, text: str) -> tuple[Given, int | None]:
    """Splits "Blind 4 30%" into the status and its flat chance."""
    found = _CHANCE.fullmatch(text.strip())
    assert found
    return read_status(book, found["status"]), int(found["chance"]) if found["chance"] else None


def split_timer(text: str) -> tuple[str, int]:
    found = _TIMED.fullmatch(text)
    return (found["rest"], int(found["timer"])) if found else (text, 0)


def numbered(book: Rulebook, name: str, number: int = 0, timer: int = 0) -> Given:
    """A lone number is the level in a system whose statuses have levels, and else the timer."""
    if SYSTEMS[book.system].status_levels:
        return Given(name, number or 1, timer or None)
    return Given(name, number, timer) if timer else Given(name, 0, number or None)
