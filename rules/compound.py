"""The columns that hold several values, as one line of text: names, numbers or bonuses."""

import re
from collections.abc import Mapping
from typing import Any

from rules.engine.names import tidy

_SEPARATOR = re.compile(r"[,;|\n\r]")
_AMOUNT = r"([+−–-]? ?[0-9]{1,9})"
_NAME = r"([^\W\d_][\w. ]*?)"


def parts(text: str) -> list[str]:
    return [tidy(part) for part in _SEPARATOR.split(text) if part.strip()]


def bonus_in(text: str) -> tuple[str, int] | None:
    """Reads "+1 AGI" or "AGI +1"."""
    if found := re.fullmatch(f"{_AMOUNT} ?{_NAME}", text):
        amount, name = found.groups()
    elif found := re.fullmatch(f"{_NAME}(?:: ?| |(?=[+−–-])){_AMOUNT}", text):
        name, amount = found.groups()
    else:
        return None
    return name, int(re.sub("[−–]", "-", amount).replace(" ", ""))


def line_of(values: Any) -> str:
    if isinstance(values, Mapping):
        # PostgreSQL does not keep the order of an object's keys.
        values = [f"{amount:+} {name}" for name, amount in sorted(values.items())]
    return ", ".join(map(str, values))
