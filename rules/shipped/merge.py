"""A three-way merge: what rulebooks were last given, what they hold, and what their book says now.

A shipped rulebook's book is the release, and a house rulebook's is the shipped one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any

from django.utils import timezone

from rules.clashes import clashes
from rules.contents import Contents, Path, Values, model_at
from rules.engine.names import fold
from rules.models import Attribute, Rulebook, Statistic, children_of
from rules.saving import Saving, differing

Arrival = tuple[Any, Values]
"""A row that has just taken values from its book, and what those fields held before."""


class Merge:
    def __init__(self, book: Contents, reason: str, changed: Sequence[Path] = ()) -> None:
        """With `changed`, only the tables on the way to those rows are read."""
        self.reason, self.moment = reason, timezone.now()
        self.tables: dict[Path, dict[str, Values]] = defaultdict(dict)
        for path, values in book.items():
            self.tables[path[:-1]][path[-1]] = values
        self.wanted = {path[:end] for path in changed for end in range(len(path))}

    def into(self, books: Sequence[Rulebook]) -> Saving:
        """Only reads."""
        saving = Saving(None, self.moment, self.reason)
        self._below([((), book) for book in books], saving)
        return saving

    def _below(self, parents: list[tuple[Path, Any]], saving: Saving) -> None:
        for model in children_of(model_at(parents[0][0])):
            tables = [((*path, model.section()), parent) for path, parent in parents]
            tables = [each for each in tables if not self.wanted or each[0] in self.wanted]
            if tables and (following := self._merge(model, tables, saving)):
                self._below(following, saving)

    def _merge(
        self, model: Any, tables: list[tuple[Path, Any]], saving: Saving
    ) -> list[tuple[Path, Any]]:
        """Returns the rows whose own tables follow: not a house's own, nor one that was dropped."""
        parents = {parent.pk: parent for _, parent in tables}
        stored: dict[Any, list[Any]] = defaultdict(list)
        for row in model.objects.filter(**{f"{model.parent_field}__in": list(parents)}):
            setattr(row, model.parent_field, parents[row.parent_id])
            stored[row.parent_id].append(row)
        corrected, added, following = [], [], []
        for path, parent in tables:
            theirs, rows = self.tables[path], stored[parent.pk]
            keys = {row.key for row in rows}
            new = [
                model(key=key, last_shipped=values, **values, **{model.parent_field: parent})
                for key, values in theirs.items()
                if key not in keys
            ]
            corrected += _merge_table(rows, new, theirs)
            added += new
            following += [
                ((*path, row.key), row)
                for row in (*rows, *new)
                if row.last_shipped and row.key in theirs
            ]
        saving.update(model, corrected)
        saving.add(model, added, recorded=False)
        return following


def _merge_table(rows: list[Any], new: list[Any], theirs: dict[str, Values]) -> list[Any]:
    """Returns each row that changes, before and after.

    A house's own row stays its own in every field, even once the book has one with its key.
    """
    secrets = [
        (row, name)
        for row in rows
        for name in row.secret_fields
        if getattr(row, name) not in ("", row.last_shipped.get(name))
    ]
    pairs, arrived = [], [(row, _blank(row)) for row in new]
    for row in rows:
        values = theirs.get(row.key) or row.last_shipped | {"retired": True}
        if row.last_shipped and values != row.last_shipped:
            pairs.append((copy(row), row))
            arrived.append((row, _correct(row, values)))
    if rows and arrived:
        named = [row for row, earlier in arrived if "name" in earlier]
        if named:
            give_way(named, [*rows, *new])
        for row in named:
            row.last_shipped = row.last_shipped | {"name": row.name}
        _hold_back(arrived, [*rows, *new], secrets)
    return [(a, b) for a, b in pairs if a.last_shipped != b.last_shipped or differing(a, b)]


def _blank(row: Any) -> Values:
    """What a new row would hold if the book left out all that it can."""
    fields = [row._meta.get_field(name) for name in row.last_shipped]
    optional = [f for f in fields if f.has_default() or f.blank or f.name == "name"]
    return {f.name: f.get_default() for f in optional if f.get_default() != getattr(row, f.name)}


def _correct(row: Any, values: Values) -> Values:
    """Takes the book's value for each field that nobody has edited, and returns the old ones."""
    earlier = {}
    for name, value in values.items():
        # A field that is new in this release still has the default that its migration gave.
        last = row.last_shipped.get(name, row._meta.get_field(name).get_default())
        if getattr(row, name) == last != value:
            setattr(row, name, value)
            earlier[name] = last
    row.last_shipped = values
    return earlier


def give_way(rows: Iterable[Any], table: Iterable[Any]) -> None:
    """Puts a number after the name of each of these rows, if another in its table has that name."""
    taken = Counter(fold(row.name) for row in table)
    for row in rows:
        taken[fold(row.name)] -= 1
        # In a formula, a number that stands apart is no part of the name.
        stem, number = row.name[:55] + ("" if isinstance(row, Attribute | Statistic) else " "), 1
        while taken[fold(row.name)]:
            number += 1
            row.name = f"{stem}{number}"
        taken[fold(row.name)] += 1


def _hold_back(arrived: list[Arrival], table: list[Any], secrets: list[tuple[Any, str]]) -> None:
    """Leaves out each value that clashes with a local edit, or shows players a text for the GM.

    Such a field still counts as unedited, so the table's next merge offers the value again.
    """

    def faults() -> int:
        told = sum(name not in row.secret_fields for row, name in secrets)
        return told + len(list(clashes(type(table[0]), table)))

    left = faults()
    for row, earlier in arrived:
        for name, old in earlier.items():
            if not left or name in ("name", "position") or (name == "retired" and row.retired):
                continue
            value = getattr(row, name)
            setattr(row, name, old)
            if (fewer := faults()) < left:
                left, row.last_shipped = fewer, row.last_shipped | {name: old}
            else:
                setattr(row, name, value)
