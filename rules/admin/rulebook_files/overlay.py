"""Lays a file's tables over a rulebook's contents, and notes each key that it cannot place."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rules.admin.draft import used_fields
from rules.admin.hints import did_you_mean
from rules.admin.rulebook_files.values import required, row_key, spelled, value_for
from rules.admin.systems import has_rows
from rules.clashes import room_for
from rules.contents import Contents, Path, Values, cost_key, edited_fields, model_at
from rules.engine.errors import Refused
from rules.engine.systems import SYSTEMS
from rules.models import CostStep, Number, Race, Rulebook, children_of
from rules.models.base import POSITION_STEP
from rules.models.jobs import MAXIMUM_FIELDS

MOST_PROBLEMS = 50
MOST_FILE_ROWS = 5_000


class FileRefused(Refused):
    def __init__(self, problems: list[str]) -> None:
        super().__init__(" ".join(problems[:5]))
        self.problems = problems


def located(path: Iterable[str], message: str) -> str:
    return f"{'.'.join(part[:60] for part in path)}: {message}"


class Overlay:
    def __init__(self, book: Rulebook, base: Contents) -> None:
        self.book, self.rows_read = book, 0
        self.problems: list[str] = []
        self.numbers = {each.key: each.label for each in SYSTEMS[book.system].numbers}
        self.tables: dict[Path, dict[str, Values]] = defaultdict(dict)
        self._keys: dict[Any, list[str]] = {}
        for path, values in base.items():
            self.tables[path[:-1]][path[-1]] = dict(values)

    def contents(self, path: Path = ()) -> Iterator[tuple[Path, Values]]:
        for model in children_of(model_at(path)):
            for key, values in self.tables[*path, model.section()].items():
                yield (*path, model.section(), key), values
                yield from self.contents((*path, model.section(), key))

    @contextmanager
    def at(self, *path: str) -> Iterator[None]:
        """A refusal inside is one problem, and the reading goes on."""
        try:
            yield
        except FileRefused:
            raise
        except Refused as refusal:
            self.problems.append(located(path, str(refusal)))
            if len(self.problems) == MOST_PROBLEMS:
                raise FileRefused(self.problems) from None

    def _count(self) -> None:
        self.rows_read += 1
        if self.rows_read > MOST_FILE_ROWS:
            raise FileRefused([f"The file has more than {MOST_FILE_ROWS:,} rows."])

    def _name(self, path: Path, typed: str) -> str:
        """One of the fields or tables that this system gives the row at `path`."""
        model, name = model_at(path), spelled(typed)
        if model not in self._keys:
            tables = (t for t in children_of(model) if t is Number or has_rows(self.book.system, t))
            fields = used_fields(self.book, model) if path else ["name", "extends", "without"]
            self._keys[model] = [*fields, *(table.section() for table in tables)]
        if name in self._keys[model]:
            return name
        if name in self.numbers:
            raise Refused("This belongs under [numbers].")
        hint = did_you_mean(name, dict.fromkeys(self._keys[model], ""))
        raise Refused(
            f"A {model._meta.verbose_name} in this system has no such key. {hint}".strip()
        )

    def drop(self, paths: Any, file: dict[str, Any]) -> None:
        """`without`: rows to retire, and fields to empty."""
        for path in paths if isinstance(paths, list) else [paths]:
            self._count()
            with self.at("without"):
                if not isinstance(path, str):
                    raise Refused('This should be a list such as ["skills.swim"].')
                with self.at(f"without “{path[:48]}”"):
                    self._drop((), path.split("."), file)

    def _drop(self, path: Path, parts: list[str], file: Any) -> None:
        name, model = self._name(path, parts[0]), model_at(path)
        if name not in (child.section() for child in children_of(model)):
            if not path or parts[1:] or name == "position" or required(model._meta.get_field(name)):
                raise Refused("This cannot be left out.")
            self.tables[path[:-1]][path[-1]][name] = model._meta.get_field(name).get_default()
            return
        path, file = (*path, name), _part(file, name)
        table, model = self.tables[path], model_at(path)
        if model.frozen is None:
            raise Refused("These can be changed, but not left out.")
        keys = list(table) if parts[1:2] in ([], ["*"]) else [row_key(model, parts[1], table)]
        for key in keys:
            if key in table and parts[2:]:
                self._drop((*path, key), parts[2:], _part(file, key))
            elif key in table:
                self._forget((*path, key))
            # A row that the file adds starts empty, but may be one of the book's on another site.
            elif not _part(file, key):
                raise Refused(f"There is no such row. {self._near(key, table)}".strip())

    def _forget(self, path: Path) -> None:
        del self.tables[path[:-1]][path[-1]]
        for model in children_of(model_at(path)):
            for key in list(self.tables[*path, model.section()]):
                self._forget((*path, model.section(), key))

    def _near(self, key: str, table: dict[str, Values]) -> str:
        return did_you_mean(key, {each: row.get("name", "") for each, row in table.items()})

    def lay(self, path: Path, entries: Iterable[tuple[str, Any]], values: Values) -> None:
        """The fields and tables of the row at `path`, whose own `values` it changes."""
        model, seen = model_at(path), set[str]()
        for typed, value in entries:
            with self.at(*path, typed):
                name = _once(self._name(path, typed), seen)
                if name in values:
                    values[name] = value_for(model._meta.get_field(name), value)
                else:
                    self._table((*path, name), value)

    def _table(self, path: Path, rows: Any) -> None:
        model, seen = model_at(path), set[str]()
        if model is CostStep:
            return self._costs(rows)
        if not isinstance(rows, dict):
            example = "numbers" if model is Number else f"{'.'.join(path)}.KEY"
            raise Refused(f"This should be a table, headed [{example}].")
        if model is not Number and len(rows) > (most := room_for(model)):
            raise Refused(f"There is room for {most} {model._meta.verbose_name_plural}.")
        for typed, row in rows.items():
            self._count()
            with self.at(*path, typed):
                if model is Number:
                    self._number(_once(spelled(typed), seen), row)
                else:
                    self._row((*path, _once(row_key(model, typed, self.tables[path]), seen)), row)
        return None

    def _number(self, key: str, value: Any) -> None:
        if key not in self.numbers:
            raise Refused(
                f"This system has no such number. {did_you_mean(key, self.numbers)}".strip()
            )
        self.tables["numbers",][key]["value"] = value_for(Number._meta.get_field("value"), value)

    def _costs(self, costs: Any) -> None:
        if not isinstance(costs, list) or len(costs) > room_for(CostStep):
            raise Refused("This should be the whole chart as a short list, such as [1, 3, 5].")
        field = CostStep._meta.get_field("cost")
        self.tables["costs",] = {
            cost_key(level): {"position": level, "retired": False, "level": level}
            | {"cost": value_for(field, cost)}
            for level, cost in enumerate(costs, 1)
        }

    def _row(self, path: Path, row: Any) -> None:
        model, table, key = model_at(path), self.tables[path[:-1]], path[-1]
        if not isinstance(row, dict):
            raise Refused(f"This should be a table of fields, headed [{'.'.join(path)}].")
        if key not in table:
            fields = [model._meta.get_field(name) for name in edited_fields(model)]
            given = {spelled(name) for name in row}
            if missing := [f.name for f in fields if required(f) and f.name not in given]:
                raise Refused(
                    f"The book has no such {model._meta.verbose_name}, and a new one needs "
                    f"{' and '.join(missing)}. {self._near(key, table)}".strip()
                )
            last = max((each["position"] for each in table.values()), default=0)
            table[key] = {f.name: f.get_default() for f in fields}
            table[key]["position"] = last + POSITION_STEP
        self.lay(path, _flat(row) if model is Race else row.items(), table[key])


def _once(key: str, seen: set[str]) -> str:
    if key in seen:
        raise Refused("This is in the file twice, spelled in two ways. Keep one.")
    seen.add(key)
    return key


def _part(table: Any, key: str) -> Any:
    return table.get(key) if isinstance(table, dict) else None


def _flat(race: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in race.items():
        if spelled(name) == "maximums" and isinstance(value, dict):
            for key, most in value.items():
                yield MAXIMUM_FIELDS.get(key.upper()) or key, most
        else:
            yield name, value
