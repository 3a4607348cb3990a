"""What a cell's text means."""

import re
from collections.abc import Mapping
from decimal import Decimal

from rules.engine.errors import Refused
from rules.engine.names import fold

_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,9})(?:[.,]0{1,2})? ?%?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,9})?[Ee]\+?0?[0-9]")
_SIGNS = str.maketrans("−–—＋\xa0\u202f", "---+  ")
_YES = {"yes", "y", "true", "1", "x", "✓", "✔"}
_NO = {"no", "n", "false", "0"}


def whole_number(text: str) -> int:
    plain = text.translate(_SIGNS)
    if found := _WHOLE.fullmatch(plain):
        return int(found[1] + found[2])
    if _SCIENTIFIC.fullmatch(plain) and (value := Decimal(plain.replace(",", "."))) % 1 == 0:
        return int(value)
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", plain):
        raise Refused(f"“{text}” could be thousands or a fraction. Write it with no separator.")
    if re.fullmatch(r"[+-]?0?[.,][0-9]+", plain):
        raise Refused(
            f"“{text}” could be a percentage or a fraction. "
            "Write a whole number, such as 20, +20 or 20%."
        )
    raise Refused(f"“{text[:40]}” is not a whole number.")


def choice(text: str, labels: Mapping[str, str]) -> str:
    """The key that a cell names, by itself or by its label."""
    for key, label in labels.items():
        if fold(text) in (fold(key), fold(label)):
            return key
    raise Refused(f"“{text[:40]}” is none of {', '.join(labels)}.")


def yes_or_no(text: str) -> bool:
    if fold(text) not in _YES | _NO:
        raise Refused(f"“{text[:40]}” is neither yes nor no.")
    return fold(text) in _YES
