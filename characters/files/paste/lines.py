"""Takes the BBCode and Markdown off a pasted post, line by line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from characters.files.format import LARGEST_FILE, TOO_LARGE, storable
from characters.files.markup import from_bbcode_text, from_markdown_text
from rules.engine.errors import Refused
from rules.engine.names import tidy

MOST_LINES = 5000

_TAG = re.compile(
    r"\[/?(?:b|i|u|s|h[1-6r]?|list|ul|ol|color|colour|size|font|center|left|right|indent|quote|"
    r"code|pre|spoiler|table|tr|td|th|li|url|sblock|justify|sub|sup|hide|highlight)(?:=[^\[\]]{0,200})?\]",
    re.IGNORECASE,
)
_STRIKE = "(?:s|strike|del)"
_STRUCK_BBCODE = re.compile(
    rf"\[{_STRIKE}\]((?:(?!\[/?{_STRIKE}\]).)*+)\[/{_STRIKE}\]"
    rf"|\[{_STRIKE}\]([^\W\d][^\n\[]*+)",
    re.IGNORECASE | re.DOTALL,
)
_STRUCK_MARKDOWN = re.compile(r"(?<![\\~])~~(?![~ ])((?:[^~]|~(?!~))++)~~")
_LINK = re.compile(
    r"(?<!\\)(?:!\[(?P<alt>[^\[\]]{0,200})\]\((?P<source>https?://[^ ()]{1,999})\)"
    r"|\[(?P<words>[^\[\]\u200b]{1,200})\]\((?P<address>https?://[^ ()]{1,999})\))"
    r"|\[url=(?P<url>[^\[\]]{1,999})\](?P<label>.{0,200}?)\[/url\]"
    r"|\[img(?:[= ][^\[\]]{0,200})?\](?P<picture>[^\[\]]{1,999})\[/img\]",
    re.IGNORECASE,
)
_NEW_LINE = re.compile(r"\[(?:\*|li|tr|br)\]", re.IGNORECASE)
_CELL_END = re.compile(r"\[/t[dh]\]", re.IGNORECASE)
# The group is what stays: an escape, and the times of a formula.
_EMPHASIS = re.compile(r"(\\.|(?<=[\w)])(?:\*| \* )(?=[\w(]))|[*`]+|~~|(?<!\w)_{1,3}|_{1,3}(?!\w)")
_LEAD = re.compile(r"(?:> ?){0,5}(?:(#{1,6} )|(?:[-*+•◦▪–]|\d{1,2}[.)]) )?")
_BOLD = re.compile(r"\*\*[^*]+\*\*:?|\[b\][^\[]+\[/b\]:?", re.IGNORECASE)
_QUOTED_NOTES = re.compile(
    r"^(?:\[b\]Notes\[/b\] *\n\[quote\](?P<bbcode>(?:[^\[]|\[\u200b)*+)\[/quote\]"
    r"|\*\*Notes\*\* *\n\n?(?P<markdown>(?:>.*\n?)++))",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Line:
    text: str
    source: str
    """What goes to the notes if it is not read. It differs from `text` for a table's row."""
    heading: bool = False
    """Whether it looks like one, whatever it says."""
    struck: bool = False
    links: tuple[str, ...] = ()
    """The addresses that were taken out of it, each after its words."""


def read_lines(text: str) -> tuple[list[Line], str]:
    """The plain lines, and the notes if they are quoted as a copied sheet quotes them."""
    if not storable(text):
        raise Refused("The text has a character that cannot be stored.")
    if len(text.encode()) > LARGEST_FILE:
        raise Refused(TOO_LARGE)
    text, notes = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff"), ""
    if found := _QUOTED_NOTES.search(text):
        text, notes = text[: found.start()] + text[found.end() :], _unquoted(found)
    if text.count("\n") + len(_NEW_LINE.findall(text)) > MOST_LINES:
        raise Refused(f"That is over {MOST_LINES:,} lines. Paste one character at a time.")
    struck = [
        replace(line, struck=True)
        for found in islice(_STRUCK_BBCODE.finditer(text), MOST_LINES)
        for line in _plain_lines(found[1] or found[2] or "")
        if line.text
    ]
    # An empty tag stays, so that a struck line does not end its list as a blank one would.
    return struck + _plain_lines(_STRUCK_BBCODE.sub(" [s][/s]", text)), notes


def _plain_lines(text: str) -> list[Line]:
    return [line for raw in text.split("\n") for line in _plain(raw.strip())]


def _unquoted(found: re.Match[str]) -> str:
    if found["markdown"] is None:
        return from_bbcode_text(found["bbcode"])
    lines = (line[1:].removeprefix(" ") for line in found["markdown"].split("\n"))
    return from_markdown_text("\n".join(line.removesuffix("  ") for line in lines)).strip()


def _plain(raw: str) -> Iterator[Line]:
    bbcode = raw.startswith("•") or _TAG.search(raw) or _NEW_LINE.search(raw)
    parts = [part for part in _NEW_LINE.split(raw) if part.strip()] or [""]
    for part in parts:
        text = tidy(_CELL_END.sub("\t", part).replace("\t", " | "))
        bold = bool(_BOLD.fullmatch(text))
        links = tuple(map(_link, _LINK.finditer(text)))
        text = _TAG.sub("", _LINK.sub(_linked_words, text)).strip()
        lead = _LEAD.match(text)
        assert lead is not None
        text = text[lead.end() :]
        if bbcode:
            text = from_bbcode_text(text)
        else:
            struck = map(tidy, _STRUCK_MARKDOWN.findall(text))
            yield from (Line(old, old, struck=True) for old in struck)
            text = _STRUCK_MARKDOWN.sub(" ", text)
            text = from_markdown_text(_EMPHASIS.sub(lambda found: found[1] or "", text))
        # Rules and a table's ruling say nothing, and do not end a list as a blank line does.
        if not raw or links or text.strip("-=_|:+~*─═ "):
            heading = bold or bool(lead[1]) or text.endswith(":")
            yield Line(tidy(text), tidy(text), heading, links=links)


def _linked_words(found: re.Match[str]) -> str:
    return found["words"] or found["label"] or ""


def _link(found: re.Match[str]) -> str:
    words = _TAG.sub("", found["alt"] or _linked_words(found)).strip("* ")
    address = found["address"] or found["url"] or found["picture"] or found["source"]
    return f"{words}: {address}" if words else address
