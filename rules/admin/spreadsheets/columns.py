"""The columns that a kind of file can have in one rulebook, and the rows that it exports."""

from collections.abc import Sequence
from typing import Any

from rules.admin.draft import used_fields
from rules.admin.spreadsheets.kinds import KINDS
from rules.admin.wording import in_words, label
from rules.engine import rulebook as engine
from rules.engine.formulas import name_key
from rules.engine.statistics import bonus_names
from rules.loader import frozen
from rules.models import Rulebook, Skill, Task, Ware
from rules.spreadsheets.uploads import UNREAD

KEPT = "kept"
"""What any number of columns can be: added to the note, each under its heading."""
BONUS = "bonus:"
"""Goes before the name of a statistic or an attribute."""
_FIRST = ["item_class", "slot", "tier", "price", "availability", "school", "level"]
_LAST = ["position", "retired", "key"]


class Columns:
    def __init__(self, book: Rulebook, kind: str) -> None:
        self.book, self.kind, self.rules = book, KINDS[kind], frozen(book)
        model = self.kind.model
        names = dict.fromkeys([*self.kind.required, *used_fields(book, model), "key"])
        first = (*self.kind.required, *_FIRST)
        order = sorted(names, key=lambda name: (name not in first, name in _LAST))
        self.headings = {name: label(self.rules, model, name) for name in order}
        """Each field's heading, in an export's order."""
        if model is Task:
            self.headings["name"] = "Task"
        bonuses = bonus_names(self.rules) if model is Ware else {}
        self.labels = self.headings | dict(self.kind.parts)
        """All that just one column can be."""
        self.labels |= {BONUS + name: f"{name} bonus" for name in bonuses.values()}
        self._known = {key: BONUS + name for key, name in bonuses.items()}
        for spellings in (self.kind.other_names, {n: (n, t) for n, t in self.labels.items()}):
            named = ((name, text) for name in spellings for text in spellings[name])
            self._known |= {name_key(text): name for name, text in named if name in self.labels}

    def recognised(self, titles: Sequence[str]) -> list[str]:
        return [self._known.get(name_key(title[:100]), UNREAD) for title in titles]

    def guessed(self, titles: Sequence[str]) -> list[str]:
        found = self.recognised(titles)
        if not self.kind.keeps_all:
            return found
        return [
            name if name and name not in found[:index] else KEPT if title else UNREAD
            for index, (name, title) in enumerate(zip(found, titles, strict=True))
        ]

    def choices(self) -> list[tuple[str, str]]:
        kept = [(KEPT, "Added to the note")] * self.kind.keeps_all
        return [(UNREAD, "Not read"), *kept, *self.labels.items()]

    def exported(self) -> list[list[str | int]]:
        rows = self.kind.model.objects.of(self.book)
        if self.kind.model is Task:
            order = ("skill__position", "skill", "position", "key")
            rows = rows.select_related("skill").order_by(*order)
        cells = ([cell(self.rules, row, name) for name in self.headings] for row in rows)
        return [list(self.headings.values()), *cells]


def cell(rules: engine.Rulebook, row: Any, name: str) -> str | int:
    value = getattr(row, name)
    return value.name if isinstance(value, Skill) else in_words(rules, row, name)
