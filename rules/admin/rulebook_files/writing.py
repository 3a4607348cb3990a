"""Writes a stored rulebook as a file that gives the same rules on this site and on a new one."""

from typing import Any

import tomli_w

from rules.admin.draft import used_fields
from rules.contents import Contents, Path, Values, contents_of, model_at, released, stored_rows
from rules.models import CostStep, Number, Rulebook
from rules.models.jobs import MAXIMUM_FIELDS
from rules.shipped.files import shipped_rulebook
from rules.shipped.following import followed

HEADING = "# A Crystal Table rulebook: the book that it extends, and what differs.\n\n"
_MAXIMUM_OF = {field: attribute for attribute, field in MAXIMUM_FIELDS.items()}


def written(book: Rulebook) -> str:
    """It holds what differs from the release, or from this site's edited copy of that."""
    ours, release = contents_of(stored_rows(book)), released(shipped_rulebook(book.system))
    bases = (release, followed(book))
    file: dict[str, Any] = {"name": book.name, "extends": book.system}
    without = [
        ".".join(path)
        for path in bases[0] | bases[1]
        if path not in ours and path[:-2] in ours and model_at(path).frozen
    ]
    for path, values in ours.items():
        model = model_at(path)
        if model is CostStep:
            continue
        own = _differing(book, path, values, bases)
        if model is Number:
            if "value" in own and path in release:
                file.setdefault("numbers", {})[path[-1]] = own["value"]
            continue
        # TOML has no empty value.
        without += [".".join((*path, name)) for name, value in own.items() if value is None]
        for name, value in own.items():
            place = ("maximums", _MAXIMUM_OF[name]) if name in _MAXIMUM_OF else (name,)
            if value is not None:
                _put(file, (*path, *place), value)
    if any(_costs(ours) != _costs(base) for base in bases):
        file["costs"] = _costs(ours)
    return HEADING + tomli_w.dumps(file | ({"without": without} if without else {}))


def _differing(book: Rulebook, path: Path, values: Values, bases: tuple[Contents, ...]) -> Values:
    model = model_at(path)
    names = sorted(used_fields(book, model), key=lambda name: name in ("position", "retired"))
    return {
        name: values[name]
        for name in names
        for base in bases
        if values[name] != base.get(path, {}).get(name, model._meta.get_field(name).get_default())
    }


def _costs(contents: Contents) -> list[int]:
    """As far as the chart runs with no gap."""
    steps = (values for path, values in contents.items() if model_at(path) is CostStep)
    chart = sorted((step["level"], step["cost"]) for step in steps if not step["retired"])
    return [cost for number, (level, cost) in enumerate(chart, 1) if level == number]


def _put(table: dict[str, Any], path: Path, value: Any) -> None:
    for key in path[:-1]:
        table = table.setdefault(key, {})
    table[path[-1]] = value
