"""Finds the header in an uploaded file, and gives each row below it as fields and text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from django.core.files import File
from openpyxl.utils import get_column_letter

from rules.admin.spreadsheets import files
from rules.admin.spreadsheets.columns import KINDS, REQUIRED, fields_by_heading, headings, spelled
from rules.admin.spreadsheets.files import MOST_ROWS, TITLE_ROWS, Line
from rules.cells import unguarded
from rules.engine.errors import Refused
from rules.engine.wording import listed
from rules.models import Rulebook
from rules.text import text_of

DELIMITERS = ",;\t|"
_LINE_END = re.compile(r"\r+\n?")


@dataclass(frozen=True)
class Upload:
    """Plain data, so that the preview can carry it to the page that saves it."""

    kind: str
    headings: dict[str, str]
    """Each field that the file has a column for, and how the file heads it."""
    ignored: list[str]
    rows: list[tuple[int, dict[str, str]]]


@dataclass(frozen=True)
class _Header:
    kind: str
    line: Line
    fields: list[str | None]

    @property
    def score(self) -> int:
        return len(set(self.fields) - {None})


def read(book: Rulebook, file: File) -> Upload:
    """Raises `Refused` with the cause if the file is not one table of rules."""
    data = file.read(files.MOST_BYTES + 1)
    if len(data) > files.MOST_BYTES:
        raise Refused(f"The file is larger than {files.MOST_BYTES // 2**20} MB.")
    header, lines = (_from_workbook if files.is_workbook(data) else _from_text)(book, data)
    below = list(islice((line for line in lines if line[0] > header.line[0]), MOST_ROWS + 1))
    if len(below) > MOST_ROWS:
        raise Refused(files.TOO_MANY_ROWS)
    named = _named(book, header)
    titles = [title.strip() for title in header.line[1]]
    ignored = [title for title, name in zip(titles, header.fields, strict=True) if not name]
    rows = [(number, _values(header, number, cells)) for number, cells in below]
    return Upload(header.kind, named, [title[:60] for title in ignored if title], rows)


def _from_text(book: Rulebook, data: bytes) -> tuple[_Header, Iterable[Line]]:
    text = text_of(
        data, "This is neither CSV nor XLSX. Save it as XLSX or UTF-8 CSV, with no password."
    )
    found = {
        delimiter: header
        for delimiter in DELIMITERS
        if (header := _header(book, files.csv_lines(text[:20_000], delimiter, strict=False)))
    }
    if not found:
        raise _no_header(book)
    best = max(found, key=lambda delimiter: found[delimiter].score)
    return found[best], files.csv_lines(text, best)


def _from_workbook(book: Rulebook, data: bytes) -> tuple[_Header, Iterable[Line]]:
    sheets = files.workbook_sheets(data)
    found = {title: header for title in sheets if (header := _header(book, sheets[title]))}
    if not found:
        raise _no_header(book)
    if len(found) > 1:
        titles = listed(f"“{title}”" for title in found)
        raise Refused(f"The sheets {titles} each look like rules. Import one sheet at a time.")
    ((title, header),) = found.items()
    return header, sheets[title]


def _header(book: Rulebook, lines: Iterable[Line]) -> _Header | None:
    """The row near the top that names the most columns."""
    known = {kind: fields_by_heading(book, kind) for kind in KINDS}
    found = []
    for line in islice(lines, TITLE_ROWS + 1):
        titles = [spelled(cell[:100]) for cell in line[1]]
        only_tables = known["tables"].keys() - known["skills"].keys()
        kind = "tables" if only_tables & set(titles) else "skills"
        found.append(_Header(kind, line, [known[kind].get(title) for title in titles]))
    return max((each for each in found if each.score), key=lambda h: h.score, default=None)


def _no_header(book: Rulebook) -> Refused:
    table = listed(headings(book, "tables")[name] for name in REQUIRED["tables"])
    return Refused(
        f"No header row was found. A skill list needs a Name column, and tables need {table}. "
        "Export a file to see all the columns."
    )


def _named(book: Rulebook, header: _Header) -> dict[str, str]:
    named: dict[str, str] = {}
    number, titles = header.line
    for name, title in zip(header.fields, titles, strict=True):
        if name in named:
            raise Refused(
                f"Row {number}: the columns “{named[name]}” and “{title.strip()}” mean the same. "
                "Keep one."
            )
        if name:
            named[name] = title.strip()
    ours = headings(book, header.kind)
    if missing := [f"“{ours[name]}”" for name in REQUIRED[header.kind] if name not in named]:
        raise Refused(f"Row {number}, the header, has no column for {listed(missing)}.")
    return named


def _values(header: _Header, number: int, cells: list[str]) -> dict[str, str]:
    titles = header.line[1]
    for index, cell in enumerate(cells):
        if cell.strip() and not (index < len(titles) and titles[index].strip()):
            raise Refused(
                f"Row {number}, column {get_column_letter(min(index + 1, 16_384))}: "
                f"“{cell.strip()[:40]}” is under no heading. "
                "Give the column one, or put quotation marks around text with a separator in it."
            )
    padded = [*cells, *[""] * len(titles)]
    pairs = zip(header.fields, padded, strict=False)
    return {name: unguarded(_LINE_END.sub("\n", cell).strip()) for name, cell in pairs if name}
