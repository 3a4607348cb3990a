"""Cuts a plain line into labels and the numbers that follow them."""

import json
import re
from dataclasses import dataclass, field

from characters.files.paste.words import ATTRIBUTES, MARKS
from rules.engine.names import fold

QUOTED = r'"(?:[^"\\]|\\.){1,1000}+"'
"""How a copied sheet writes a name that would otherwise be misread."""

_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,3}(?!\d)|\d{1,12})"
_TERM = r"\d{1,9}+%?(?:\ ?\([^()]{1,30}\)|\ [a-z]{2,12}\b)?"
_SUM = rf"{_TERM}(?:\ ?[-+−x×]\ ?{_TERM}){{1,9}}"
_COST = r"\d{1,4}\ ?(?:pts?|points?)\b(?:\ spent)?"
_TOKEN = re.compile(
    rf"""
      (?P<word>{QUOTED})
    | (?P<working>
          (?:{_SUM}|\d{{1,9}}\ ?\([-+][^()]{{1,30}}\))\ ?=\ ?(?=\d)  # 6 + 1 =, before the total
        | (?<=[\d%])\ ?=\ ?{_SUM}                                    # = 6 + 1, after it
        | {_COST}(?=[ (|:=-]{{1,4}}\d)                               # 25 points, before a rating
      )
    | (?<=[\d%)])[ |–—-]{{1,4}}(?P<cost>{_COST})
    | [(\[](?:SL\ ?)?(?P<bracketed>\d{{1,9}})%?[)\]]
    | (?P<aside>\([^()]{{0,200}}\)|\[[^\[\]]{{0,200}}\])
    | (?>(?P<sign>[-+−–])?(?P<value>{_DIGITS})
        (?:(?:\ ?/\ ?|\ of\ |\ out\ of\ )(?P<most>{_DIGITS}))?
        (?:(?P<percent>\ ?%)|(?P<gil>\ ?(?:G|gil)\b(?!\W{{0,4}}\d)))?
      )(?![^\W_]|[.,]\d)
    | (?P<stop>[,;·•!?]|(?:(?<=\w{{4}})(?<!phys)|(?<=[\d%)]))\.(?=\ |$))
    | \d[\w.,]*+ | [^\W\d]+ | .
    """,
    re.VERBOSE | re.IGNORECASE,
)
_OPERAND = rf"(?:\d+%?|{'|'.join(ATTRIBUTES)})"
_WORKING = re.compile(
    rf"{_OPERAND}(?: ?[-+−x×] ?{_OPERAND})+|(?:\d+/)?{_COST}"
    r"|aptitude|affinity|free|cur(?:rent)?/max"
)
_PICTURES = re.compile("^[\\u2190-\\u2bff\\ufe0f\\u200d\\U0001f000-\\U0001faff]+")
_EDGES = " :=-–—→|.…*_#>/\\&+~\u200b\ufeff"


@dataclass
class Entry:
    label: str = ""
    values: list[int] = field(default_factory=list)
    most: int | None = None
    """The second number of 50/70."""
    gil: bool = False
    asides: list[str] = field(default_factory=list)
    """What stands in brackets after the number, and how the number was worked out."""
    text: str = ""
    joined: bool = False
    """Whether it follows the entry before it with no comma between."""
    percentages: list[int] = field(default_factory=list)
    added: bool = False
    """Whether its last number has a plus before it."""

    @property
    def words(self) -> str:
        return self.text.strip(" |")


def trimmed(label: str) -> str:
    """Without the punctuation around it, or a picture such as ⚔ before it."""
    return _PICTURES.sub("", label.strip(_EDGES)).strip(_EDGES)


def unquoted(label: str) -> str | None:
    if not re.fullmatch(QUOTED, label):
        return None
    try:
        return str(json.loads(label))
    except ValueError:
        return label[1:-1]


def is_remark(text: str) -> bool:
    """Whether words in brackets say only what a sheet works out: "STR", "Tagged", "25 points"."""
    word = fold(text)
    return (
        word in MARKS or (word in ATTRIBUTES and len(word) == 3) or bool(_WORKING.fullmatch(word))
    )


def _whole(digits: str) -> int:
    return int(digits.replace(",", ""))


def _add_number(entry: Entry, token: re.Match[str], before: str, signed: bool) -> None:
    """A hyphen is a minus only where it cannot be the dash of `Swords -50`."""
    value, sign = _whole(token["bracketed"] or token["value"]), token["sign"]
    negative = sign == "−" or (sign in ("-", "–") and (signed or before.rstrip().endswith(":")))
    entry.values.append(-value if negative else value)
    entry.percentages += entry.values[-1:] * bool(token["percent"])
    entry.added = sign == "+" or before.rstrip().endswith("+")
    if token["most"]:
        entry.most = _whole(token["most"])


def entries_of(line: str, *, signed: bool = False) -> list[Entry]:
    entries, label, start, joined = list[Entry](), "", 0, False
    working: list[str] = []
    for token in _TOKEN.finditer(line):
        numeric = token["value"] or token["bracketed"]
        aside = token["aside"] or token["bracketed"] or token["working"] or token["cost"]
        if joined and (numeric or aside) and not trimmed(label) and not token["gil"]:
            entries[-1].text += line[start : token.end()]
            if aside:
                entries[-1].asides.append(aside.strip("()[] ="))
            else:
                _add_number(entries[-1], token, label, signed)
        elif numeric:
            text, gil = line[start : token.end()], bool(token["gil"])
            entries.append(Entry(trimmed(label), gil=gil, asides=working, text=text, joined=joined))
            _add_number(entries[-1], token, label, signed)
        elif token["working"]:
            working.append(token[0].strip(" ="))
            continue
        elif not token["stop"]:
            label += token[0]
            continue
        elif trimmed(label):
            entries.append(Entry(trimmed(label), text=line[start : token.start()], joined=joined))
        label, start, joined, working = "", token.end(), not token["stop"], []
    if trimmed(label):
        entries.append(Entry(trimmed(label), text=line[start:], joined=joined))
    return entries
