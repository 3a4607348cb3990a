"""The one or two letters that stand for a name on a crest."""

import re
from functools import lru_cache
from unicodedata import category

_BREAKS = re.compile(r"[\s\-\u2010-\u2015]+")
_JOINER = "\u200d"
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
_SKIN_TONE_OR_TAG = re.compile("[\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")


@lru_cache(maxsize=4096)
def initials(name: str) -> str:
    """Only letters and digits count. A name with none has its first emoji, or else any sign."""
    parts = ([each for each in _glyphs(part) if each[0].isalnum()] for part in _BREAKS.split(name))
    words = [word for word in parts if word]
    if len(words) > 1:
        return _capital(words[0][0]) + _capital(words[-1][0])
    if words:
        return _capital(words[0][0]) + "".join(words[0][1:2]).lower()
    signs = [each for each in _glyphs(name) if category(each[0])[0] in "PS"]
    return min(signs, key=lambda sign: category(sign[0]) != "So", default="")


def _capital(letter: str) -> str:
    """ß has no capital of one letter."""
    return letter.upper() if len(letter.upper()) == len(letter) else letter


def _glyphs(text: str) -> list[str]:
    """What a reader takes for one character: a letter with its marks, or a whole emoji."""
    found: list[str] = []
    for char in text:
        last = found[-1] if found else ""
        modifies = category(char)[0] == "M" or char == _JOINER or _SKIN_TONE_OR_TAG.match(char)
        joined = last.endswith(_JOINER) and category(char) == "So"
        if last and (modifies or joined or _FLAG.fullmatch(last + char)):
            found[-1] += char
        else:
            found.append(char)
    return found
