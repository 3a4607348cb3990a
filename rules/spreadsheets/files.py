"""Turns a CSV or XLSX file into numbered rows of text, and rows into such a file."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from rules.engine.errors import Refused
from rules.spreadsheets.guards import guarded, unguarded

MOST_BYTES = 2 * 1024 * 1024
MOST_UNPACKED_BYTES = 16 * 1024 * 1024
MOST_ROWS = 5_000
MOST_COLUMNS = 60
LAST_ROW = 50_000
TITLE_ROWS = 20
"""How many rows may stand above the header."""
TOO_MANY_ROWS = f"The file has more than {MOST_ROWS:,} rows. Split it into smaller ones."

# XLSX writes a control character as _x000D_, and the first _ of such text as _x005F_. Other codes
# are left alone, because openpyxl has already taken the _x005F_ off some text that only looks so.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f]|_(?=x[0-9A-Fa-f]{4}_)")

Line = tuple[int, list[str]]
"""A row that is not blank, with the number that a spreadsheet shows beside it."""
Rows = Sequence[Sequence[str | int]]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def csv_lines(text: str, delimiter: str, *, strict: bool = True) -> Iterator[Line]:
    source, number = io.StringIO(text, newline=""), 0
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for number, cells in enumerate(reader, 1):
            if "".join(cells).strip():
                yield number, cells
    except csv.Error:
        raise Refused(
            f"Row {number + 1} has a quotation mark that is out of place or never closed, "
            "or a cell that is far too long."
        ) from None


def workbook_sheets(data: bytes) -> dict[str, list[Line]]:
    """The visible sheets, by title."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
                most = MOST_UNPACKED_BYTES // 2**20
                raise Refused(f"The file unpacks to more than {most} MB, which no rulebook needs.")
        return _sheets(data)
    except Refused:
        raise
    # A damaged workbook fails in openpyxl with whatever error its first bad part causes.
    except Exception as error:
        raise Refused("This workbook cannot be read. Save it again as XLSX or CSV.") from error


def _sheets(data: bytes) -> dict[str, list[Line]]:
    sheets: dict[str, list[Line]] = {}
    results: dict[tuple[str, int], Any] | None = None
    for count, (title, number, cells) in enumerate(_filled_rows(data, data_only=False)):
        if count > MOST_ROWS + TITLE_ROWS:
            raise Refused(TOO_MANY_ROWS)
        # openpyxl gives either formulas or their saved results, and a missing result looks blank.
        if results is None and any(cell.data_type == "f" for cell in cells):
            saved = islice(_filled_rows(data, data_only=True), MOST_ROWS + TITLE_ROWS + 1)
            results = {(sheet, row): values for sheet, row, values in saved}
        values = results.get((title, number)) if results else None
        texts = [_result(cell, values) if cell.data_type == "f" else _text(cell) for cell in cells]
        if "".join(texts).strip():
            sheets.setdefault(title, []).append((number, texts))
    return sheets


def _filled_rows(data: bytes, *, data_only: bool) -> Iterator[tuple[str, int, Any]]:
    workbook = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False
    )
    visible: list[Any] = [each for each in workbook.worksheets if each.sheet_state == "visible"]
    budget = iter(range(LAST_ROW))
    for sheet in visible:
        # Some programs write a size that is too small.
        sheet.reset_dimensions()
        for number, cells in enumerate(sheet.iter_rows(max_col=MOST_COLUMNS), 1):
            if next(budget, None) is None:
                raise Refused(f"The workbook runs past row {LAST_ROW:,}. Delete its empty rows.")
            if any(cell.value is not None for cell in cells):
                yield sheet.title, number, cells


def _where(cell: Any) -> str:
    return f"Row {cell.row}, column {get_column_letter(cell.column)}"


def _result(formula: Any, saved: Any) -> str:
    cell = saved[formula.column - 1] if saved else None
    if cell is None or (cell.value is None and cell.data_type == "n"):
        raise Refused(f"{_where(formula)} is a formula with no saved result. Type the value.")
    return _text(cell)


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        raise Refused(f"{_where(cell)} shows the error {value}. Type the value.")
    if isinstance(value, date | time | timedelta):
        raise Refused(
            f"{_where(cell)} is a date or time, so what was typed is lost. "
            "Format the cell as text and type it again."
        )
    if isinstance(value, bool) or not isinstance(value, int | float):
        return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), str(value))
    # A percent sign in quotes or after a backslash is only decoration, and scales nothing.
    if "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format):
        return f"{value * 100:.12g}%"
    return f"{value:.12g}"


def write_csv(rows: Rows) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([guarded(c) if isinstance(c, str) else c for c in row] for row in rows)
    # Excel reads a file with no byte-order mark in the Windows code page.
    return out.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Rows) -> bytes:
    workbook = openpyxl.Workbook()
    sheet = workbook.worksheets[0]
    sheet.freeze_panes = "A2"
    for number, row in enumerate(rows, 1):
        for column, value in _filled(row):
            cell: Any = sheet.cell(number, column)
            if isinstance(value, str):
                # The cell's type keeps it text. Only an apostrophe of its own needs a guard.
                text = value if unguarded(value) == value else guarded(value)
                cell.value = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
                cell.data_type, cell.number_format = "s", "@"
            else:
                cell.value = value
    for column, cells in enumerate(zip(*rows, strict=True), 1):
        sheet.cell(1, column).font = Font(bold=True)
        width = min(max(len(str(cell)) for cell in cells) + 2, 50)
        sheet.column_dimensions[get_column_letter(column)].width = width
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def _filled(row: Iterable[str | int]) -> Iterator[tuple[int, str | int]]:
    return ((column, value) for column, value in enumerate(row, 1) if value != "")


FORMATS = {
    "csv": (write_csv, "text/csv; charset=utf-8"),
    "xlsx": (write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
"""By suffix: the function that writes it, and its content type."""
