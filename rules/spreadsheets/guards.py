"""Keeps a user's text from becoming a formula in a spreadsheet."""

import re

# A spreadsheet that parts cells at semicolons or tabs starts a new one after each.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA = r"""(?=(?:['"]|[^\S\t\r\n])*[-=+@＝＋－＠])"""


def guarded(text: str) -> str:
    """Spreadsheets take a leading apostrophe to mean text."""
    return re.sub(_CELL_START + _FORMULA, "'", text)


def unguarded(text: str) -> str:
    """Takes off just the apostrophes that `guarded` put on."""
    return re.sub(f"{_CELL_START}'{_FORMULA}", "", text)
