"""Finds the header in an uploaded file, and gives the rows below it as text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

from django.core.files import File
from openpyxl.utils import get_column_letter

from rules.engine.errors import Refused
from rules.engine.names import tidy
from rules.engine.wording import listed
from rules.spreadsheets import files
from rules.spreadsheets.files import MOST_COLUMNS, MOST_ROWS, TITLE_ROWS, Line
from rules.spreadsheets.guards import unguarded
from rules.text import text_of

UNREAD = ""
"""What a column is read as when it is left out."""
PROBLEMS_SHOWN = 50
DELIMITERS = ",;\t|"
NO_HEADER = "No header row was found. Head each column, as an exported file does."
_LINE_END = re.compile(r"\r+\n?")


@dataclass(frozen=True)
class _Header:
    kind: str
    number: int
    titles: list[str]
    known: int
    """How many columns its titles name."""

    @property
    def score(self) -> tuple[int, int]:
        return self.known, sum(map(bool, self.titles))


class Headings(Protocol):
    """Says what each title of a header stands for, in one kind of table."""

    def recognised(self, titles: Sequence[str]) -> list[str]: ...

    def guessed(self, titles: Sequence[str]) -> list[str]: ...


@dataclass(frozen=True)
class Spreadsheet:
    """Plain data, so that a preview can carry it to the page that saves it."""

    kind: str
    header: int
    """The number of its row."""
    titles: list[str]
    matches: list[str]
    """What each column is read as."""
    rows: list[tuple[int, list[str]]]

    @property
    def ignored(self) -> list[str]:
        pairs = zip(self.titles, self.matches, strict=True)
        return [title[:60] for title, name in pairs if title and name == UNREAD]


def read_spreadsheet(kinds: Mapping[str, Headings], file: File) -> Spreadsheet:
    """Raises `Refused` with the cause if the file is not one table."""
    data = file.read(files.MOST_BYTES + 1)
    if len(data) > files.MOST_BYTES:
        raise Refused(f"The file is larger than {files.MOST_BYTES // 2**20} MB.")
    header, lines = (_from_workbook if files.is_workbook(data) else _from_text)(kinds, data)
    below = list(islice((line for line in lines if line[0] > header.number), MOST_ROWS + 1))
    if len(below) > MOST_ROWS:
        raise Refused(files.TOO_MANY_ROWS)
    if len(header.titles) > MOST_COLUMNS:
        raise Refused(f"The file has more than {MOST_COLUMNS} columns.")
    rows = [(number, _cells(header.titles, number, cells)) for number, cells in below]
    matches = kinds[header.kind].guessed(header.titles)
    return Spreadsheet(header.kind, header.number, header.titles, matches, rows)


def _from_text(kinds: Mapping[str, Headings], data: bytes) -> tuple[_Header, Iterable[Line]]:
    text = text_of(
        data, "This is neither CSV nor XLSX. Save it as XLSX or UTF-8 CSV, with no password."
    )
    found = {
        delimiter: header
        for delimiter in DELIMITERS
        if (header := _header(kinds, files.csv_lines(text[:20_000], delimiter, strict=False)))
    }
    if not found:
        raise Refused(NO_HEADER)
    best = max(found, key=lambda delimiter: found[delimiter].score)
    return found[best], files.csv_lines(text, best)


def _from_workbook(kinds: Mapping[str, Headings], data: bytes) -> tuple[_Header, Iterable[Line]]:
    sheets = files.workbook_sheets(data)
    found = {title: header for title in sheets if (header := _header(kinds, sheets[title]))}
    found = {title: header for title, header in found.items() if header.known} or found
    if not found:
        raise Refused(NO_HEADER)
    if len(found) > 1:
        titles = listed(f"“{title}”" for title in found)
        raise Refused(f"The sheets {titles} each look like a table. Import one sheet at a time.")
    ((title, header),) = found.items()
    return header, sheets[title]


def _header(kinds: Mapping[str, Headings], lines: Iterable[Line]) -> _Header | None:
    """The row near the top that names the most columns, or else the first of the widest."""
    found = []
    for number, cells in islice(lines, TITLE_ROWS + 1):
        titles = [tidy(cell[:200]) for cell in cells]
        while titles and not titles[-1]:
            titles.pop()
        for kind, columns in kinds.items():
            known = set(columns.recognised(titles)) - {UNREAD}
            found.append(_Header(kind, number, titles, len(known)))
    likely = (each for each in found if each.score > (0, 1))
    return max(likely, key=lambda each: each.score, default=None)


def _cells(titles: list[str], number: int, cells: list[str]) -> list[str]:
    for index, cell in enumerate(cells):
        if cell.strip() and not (index < len(titles) and titles[index]):
            raise Refused(
                f"Row {number}, column {get_column_letter(min(index + 1, 16_384))}: "
                f"“{cell.strip()[:40]}” is under no heading. "
                "Give the column one, or put quotation marks around text with a separator in it."
            )
    padded = [*cells, *[""] * len(titles)][: len(titles)]
    return [unguarded(_LINE_END.sub("\n", cell).strip()) for cell in padded]
