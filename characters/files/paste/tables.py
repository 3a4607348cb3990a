"""Rewrites the rows of a table as the lines that a list would have: "Swords: 50"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile, zip_longest

from characters.files.paste import words
from characters.files.paste.entries import trimmed
from characters.files.paste.lines import Line
from characters.files.paste.vocabulary import Vocabulary, split_marks
from rules.engine.names import fold

_TOTALS = ("total", "final", "current", "now")
_RATING = (*_TOTALS, "rating", "skill level", *words.RANKS, "%", "percent", "score", "value")
_SCORE = (*_TOTALS, "score", "value", "base", "points", "rating")
"""Columns that hold the number, best first. An attribute's rating is worked out from its score."""
_COUNT = ("qty", "quantity", "count", "amount", "no", "number")
_WORKING = {*_RATING, *_SCORE, "pts", "sp", "points spent", "spent", "cost", "attribute", "attr"}
_WORKING |= {"stat", "category", "type", "max", "maximum", "cap", "racial max", "aptitude", "bonus"}
"""Columns that say only how a total came about."""
_SUBJECTS = ("skill", "skills", "skill name", "attribute", "attributes", "stat", "stats", "name")
_ITEMS = ("item", "items", "item name", "equipment")
_YES = ("x", "y", "yes", "✓", "✔")
_PAIRS = re.compile(r"(\w{1,12}) ?/ ?(\w{1,12}): ?([\w ]{1,30}?) ?/ ?([\w ]{1,30})")


def without_tables(lines: list[Line], vocabulary: Vocabulary) -> Iterator[Line]:
    at = 0
    while at < len(lines):
        line, at = lines[at], at + 1
        header = _cells(line.text, header=True)
        across, down = _is_across(header, vocabulary), _is_down(header)
        if at < len(lines) and _is_above(line, lines[at], vocabulary):
            text, at = f"{trimmed(line.text)}: {lines[at].text}", at + 1
            yield Line(text, text, links=line.links + lines[at - 1].links)
            continue
        if not (across or down):
            yield _unpaired(line, vocabulary)
            continue
        rows = list(takewhile(partial(_is_row, line), lines[at:]))
        made = _across(header, rows, vocabulary) if across else _down(header, rows, vocabulary)
        yield from made or [line]
        at += len(rows) * bool(made)


def _is_above(line: Line, below: Line, vocabulary: Vocabulary) -> bool:
    """Whether the line is a label whose value is on the next."""
    label = trimmed(line.text)
    if not line.heading or below.heading or line.struck or below.struck:
        return False
    if words.FIELDS.get(fold(label)) in ("name", "job", "race"):
        return bool(re.fullmatch(r"[^\d:]{1,80}", below.text))
    return bool(re.fullmatch(r"\d[\d,/ %]*", below.text) and vocabulary.target(label))


def _unpaired(line: Line, vocabulary: Vocabulary) -> Line:
    """The smallest table is "HP/MP: 50/20"."""
    found = _PAIRS.fullmatch(line.text)
    if found and all(_is_label(label, vocabulary) for label in found.group(1, 2)):
        return replace(line, text=found.expand(r"\1: \3; \2: \4"))
    return line


def _cells(text: str, *, header: bool = False) -> list[str]:
    """Without bars, a row's cells are its label and then each number."""
    if "|" in text:
        return [cell.strip() for cell in text.removeprefix("|").removesuffix("|").split("|")]
    return text.split() if header else re.split(r" (?=[-+]?\d)", text)


def _title(cell: str) -> str:
    return fold(trimmed(cell))


def _is_label(cell: str, vocabulary: Vocabulary) -> bool:
    return bool(vocabulary.field(trimmed(cell)) or vocabulary.target(trimmed(cell)))


def _is_across(header: list[str], vocabulary: Vocabulary) -> bool:
    """Whether the header names things of the sheet, whose values are in the rows below."""
    if not 2 <= len(header) <= 20 or any(re.search(r"[\d:]", cell) for cell in header):
        return False
    corner = _title(header[0]) in ("", *_SUBJECTS[:-1])
    labels = header[corner:]
    return len(labels) > 1 + corner and all(_is_label(cell, vocabulary) for cell in labels)


def _is_down(header: list[str]) -> bool:
    """Whether the header names columns, and each row below is one thing."""
    titles = [_title(cell) or cell for cell in header]
    named = any(title in ("", *_SUBJECTS, *_ITEMS) for title in titles[:2])
    known = set(titles[1:]) & {*_WORKING, *_COUNT} or titles[:1] == ["slot"]
    return 1 < len(header) <= 20 and named and bool(known) and not re.search(r"[\d:]", str(header))


def _is_row(header: Line, line: Line) -> bool:
    if "|" in header.text:
        return "|" in line.text
    return bool(re.fullmatch(r"(?:\D{1,80} )?[-+]?\d[-+\d/% ]*", line.text))


def _across(header: list[str], rows: list[Line], vocabulary: Vocabulary) -> list[Line]:
    """Takes from `rows` those that are not the table's."""
    labels = [trimmed(cell) for cell in header if _is_label(cell, vocabulary)]
    table = list(
        takewhile(
            lambda cells: len(cells) - len(labels) in (0, 1) and not _is_across(cells, vocabulary),
            (_cells(row.text) for row in rows),
        )
    )
    if table[1:] and any(map(vocabulary.field, labels)):
        # Several names are not one character's.
        return []
    del rows[len(table) :]
    titles = [cells[0] if len(cells) > len(labels) else "" for cells in table]
    columns = zip(*(cells[-len(labels) :] for cells in table), strict=True)
    texts = [
        _text(label, list(zip(titles, cells, strict=True)), vocabulary)
        for label, cells in zip(labels, columns, strict=False)
    ]
    return [Line("; ".join(texts), "; ".join(texts))] if texts else []


def _down(header: list[str], rows: list[Line], vocabulary: Vocabulary) -> list[Line]:
    titles = [_title(cell) for cell in header]
    subjects = [titles.index(title) for title in (*_ITEMS, *_SUBJECTS, "") if title in titles]
    at, made = subjects[0], list[Line]()
    if titles[at] in _ITEMS and rows:
        made.append(Line("Items", "", heading=True))
    # A table may repeat its columns side by side.
    width = titles.index(titles[0], 1) if titles[0] and titles[0] in titles[1:] else len(titles)
    for row in rows:
        cells, texts = list(zip_longest(header, _cells(row.text), fillvalue="")), []
        for start in range(0, len(titles), width):
            part = cells[start : start + width if start + width < len(titles) else None]
            if at < len(part) and trimmed(part[at][1]):
                texts.append(_text(part.pop(at)[1], part, vocabulary))
        if _is_down(_cells(row.text)):
            made += [] if _cells(row.text) == header else [row]
        elif texts:
            made.append(replace(row, text="; ".join(texts)))
        elif titles[at] not in _ITEMS:
            made.append(row)
    return made


def _text(label: str, cells: list[tuple[str, str]], vocabulary: Vocabulary) -> str:
    """The label and its number, with what the other columns add to it in brackets."""
    target = vocabulary.target(split_marks(label)[0])
    filled = [(_title(title) or title, title, cell) for title, cell in cells if trimmed(cell)]
    order = _RATING if target is None or target.key == "ratings" else _SCORE
    best = next((cell for name in (*_COUNT, *order) for cell in filled if cell[0] == name), None)
    parts = [best[2]] if best else []
    for name, title, cell in (each for each in filled if each is not best):
        if name in words.MARKS:
            parts += [f"({title})"] * (fold(cell) in _YES)
        elif fold(cell) in words.MARKS or name in ("slot", "note", "notes"):
            parts += [f"({cell})"]
        elif target and target.key in ("hp", "mp") and name.startswith("max") and best:
            parts[0] += f"/{cell}"
        elif not title or (target and not best and name not in _WORKING and cell[0].isdecimal()):
            parts += [cell]
        elif not (target and best and name in _WORKING) or (best[0], name) == ("base", "bonus"):
            parts += [f"({title}: {cell})"]
    return " ".join([label + ":" * bool(parts and parts[0][0] != "("), *parts])
