"""Works a file's rows into a draft of the rulebook. A row that the file lacks is left as it is."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.db import models
from django.utils.text import slugify
from rapidfuzz import fuzz, process

from rules.admin.draft import Draft
from rules.admin.spreadsheets.catalogue import Translator, told_apart
from rules.admin.spreadsheets.cells import choice, whole_number, yes_or_no
from rules.admin.spreadsheets.columns import Columns, cell
from rules.admin.spreadsheets.matching import Upload
from rules.admin.wording import ON_LINES
from rules.clashes import room_for
from rules.engine import rulebook as engine
from rules.engine.errors import Refused
from rules.engine.names import fold, tidy
from rules.engine.systems import SYSTEMS
from rules.models import Rulebook, Skill, Task
from rules.models.base import REFERS_TO


class Import:
    def __init__(self, book: Rulebook, upload: Upload) -> None:
        columns = Columns(book, upload.kind)
        self.draft, self.model = Draft(book), columns.kind.model
        self._headings = columns.labels | upload.headings
        self._problems = [(upload.header, text) for text in upload.mismatches(columns)]
        if self._problems:
            return
        self._numbers: dict[Any, int] = {}
        self._skills = {fold(row.name): row for row in self.draft.table(Skill, book.pk)}
        self._named: dict[tuple[Any, str], list[Any]] = defaultdict(list)
        for row in self.draft.every_row():
            if type(row) is self.model:
                self._named[row.parent_id, fold(row.name)].append(row)
        translator = Translator(self.draft.rules, upload) if columns.kind.keeps_all else None
        lines = told_apart(upload) if translator else upload.rows
        rows = [(number, upload.fields(cells), cells) for number, cells in lines]

        # Every row is found or made before any is filled, so that one can refer to a later one.
        self._keyed = {(self._scope(each), each.get("key", "").lower()) for _, each, _ in rows}
        found = [(self._find(number, fields), number, fields, c) for number, fields, c in rows]
        self._names = self._names_after([(row, each["name"]) for row, _, each, _ in found if row])
        for row, number, fields, cells in found:
            try:
                if row:
                    own = translator.cells(row, cells) if translator else fields
                    self._fill(row, number, own)
            except Refused as refusal:
                self._refuse(number, refusal.field, str(refusal))
        for clash in () if self._problems else self.draft.clashes():
            number = max(self._numbers.get(row.pk, 0) for row in clash.rows)
            self._refuse(number, clash.field, clash.message)

    @property
    def problems(self) -> list[str]:
        return [text for _, text in sorted(self._problems, key=lambda problem: problem[0])]

    def _refuse(self, number: int, field: str, message: str) -> None:
        column = self._headings.get(field, self._headings["name"])
        self._problems.append((number, f"Row {number}, column “{column}”: {message}"))

    def _find(self, number: int, cells: Mapping[str, str]) -> Any:
        try:
            row = self._row(cells)
            if (first := self._numbers.setdefault(row.pk, number)) != number:
                if cells.get("key") == row.key:
                    raise Refused(f"Row {first} has this key too. Empty it for a new row.", "key")
                raise Refused(f"“{row.name}” is in row {first} too. Keep one.", "name")
        except Refused as refusal:
            self._refuse(number, refusal.field, str(refusal))
            return None
        return row

    def _scope(self, cells: Mapping[str, str]) -> str:
        """Within which a key is one row's."""
        return fold(cells["skill"]) if self.model is Task else ""

    def _row(self, cells: Mapping[str, str]) -> Any:
        """The row with this key, or else this name, or else a new one."""
        parent = self.draft.book
        if self.model is Task:
            parent = _pick(cells["skill"], self._skills, "skill", "skill of this rulebook")
        table, key, name = self.draft.table(self.model, parent.pk), cells.get("key"), cells["name"]
        if key := (key or "").lower():
            if key != slugify(key) or len(key) > 80:
                raise Refused("This is not a key. Leave it empty for a new row.", "key")
            if row := self.draft.keyed(self.model, parent.pk, key):
                return row
        if not name:
            raise Refused("Every row needs one.", "name")
        folded, scope = fold(name), self._scope(cells)
        for row in self._named[parent.pk, folded]:
            # A row that the file names by its key may be giving this name up.
            if (scope, row.key) not in self._keyed:
                return row
        if len(table) >= (most := room_for(self.model)):
            raise Refused(f"{parent} has room for {most} {self.model._meta.verbose_name_plural}.")
        row = self.model(key=key, name=tidy(name), **{self.model.parent_field: parent})
        self.draft.add(row)
        self._named[parent.pk, fold(row.name)].append(row)
        return row

    def _names_after(self, named: list[tuple[Any, str]]) -> dict[str, dict[str, Any]]:
        """What a cell may refer to. A skill that the file renames answers to both names."""
        rules = self.draft.rules
        ours = {
            row.key: engine.Skill(key=row.key, name=tidy(name))
            for row, name in named
            if self.model is Skill
        }
        self.draft.rules = replace(rules, skills={**rules.skills, **ours})
        return {
            "categories": {fold(row.name): row for row in rules.categories.values()},
            "skills": {fold(row.name): row for row in (*rules.skills.values(), *ours.values())},
        }

    def _fill(self, row: Any, number: int, cells: Mapping[str, str]) -> None:
        values, unread = {}, set()
        if not cells.get("key"):
            # It was found by its name, so other letter case is no rename.
            cells = {**cells, "name": row.name}
        for name, text in cells.items():
            try:
                if name not in ("key", self.model.parent_field):
                    values[name] = self._value(row, name, text)
            except Refused as refusal:
                self._refuse(number, name, str(refusal))
                unread.add(name)
        for name, error in self.draft.edit(row, values):
            if name not in unread:
                self._refuse(number, name, error)

    def _value(self, row: Any, name: str, text: str) -> Any:
        field = self.model._meta.get_field(name)
        if not text:
            return row.position if name == "position" else field.get_default()
        if text == str(cell(self.draft.rules, row, name)):
            return getattr(row, name)
        if name in REFERS_TO:
            what = "category" if name == "category" else "skill"
            return _pick(text, self._names[REFERS_TO[name]], name, f"{what} of this rulebook").key
        if name == "attribute" and self.model is Skill:
            return choice(text, SYSTEMS[self.draft.book.system].attributes_in(self.draft.rules))
        if field.choices:
            return choice(text, dict(field.choices))
        if name in ON_LINES:
            return text.splitlines()
        if isinstance(field, models.BooleanField):
            return yes_or_no(text)
        return whole_number(text) if isinstance(field, models.IntegerField) else text


def _pick(text: str, rows: Mapping[str, Any], field: str, what: str) -> Any:
    if not text:
        raise Refused("Every row needs one.", field)
    if row := rows.get(fold(text)):
        return row
    near = process.extractOne(fold(text[:80]), list(rows), scorer=fuzz.ratio, score_cutoff=75)
    hint = f" Did you mean “{rows[near[0]].name}”?" if near else ""
    raise Refused(f"“{text[:60]}” is no {what}.{hint}", field)
