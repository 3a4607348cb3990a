"""The text of a file that someone saved, and the name of one that they download."""

import re
import unicodedata

from bs4 import UnicodeDammit

from rules.engine.errors import Refused


def text_of(data: bytes, advice: str) -> str:
    """`advice` is what to say of a file that is not text."""
    if not data:
        return ""
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = found.unicode_markup
    if text is None or found.contains_replacement_characters or "\x00" in text:
        raise Refused(advice)
    return text


def file_name(name: str) -> str:
    """Only letters, digits and hyphens, and short enough for any file system.

    Django's `slugify` drops combining marks, which are the vowels of many scripts.
    """
    text = unicodedata.normalize("NFKC", name).lower()
    kept = (c for c in text if c.isspace() or c in "-_" or unicodedata.category(c)[0] in "LMN")
    return re.sub(r"[-\s]+", "-", "".join(kept)).strip("-_")[:50] or "unnamed"
