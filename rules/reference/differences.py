"""What a house rulebook changes in the shipped one, matched row by row by key."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields, replace
from typing import Any

from django.apps import apps
from django.utils.text import capfirst

from rules.engine.in_force import bonus_text
from rules.engine.names import name_of
from rules.engine.rulebook import Row, Rulebook
from rules.engine.wording import number
from rules.reference.edition import Edition

_SECTIONS = ("skills", "categories", "bands", "supports", "jobs", "races")
_TOLD_APART = frozenset({"key", "retired", "tasks", "uses", "bonuses"})
_POINTS_AT = {
    "category": "categories",
    "affinity": "categories",
    "opposed_by": "skills",
    "stand_in": "skills",
    "support": "supports",
}


@dataclass(frozen=True)
class Detail:
    """One value, before and after. A new row has no `before`."""

    label: str
    before: str
    after: str


@dataclass(frozen=True)
class Difference:
    kind: str
    name: str
    what: str
    """Added, Renamed, Retired, Restored, Changed or Absent."""
    details: tuple[Detail, ...] = ()
    skill: str = ""
    """The key of the skill that it is, or is a part of."""


def differences(shipped: Edition, house: Edition) -> list[Difference]:
    found: list[Difference] = []
    for section in _SECTIONS:
        old, new = getattr(shipped.book, section), getattr(house.book, section)
        for before, after in _paired(old.values(), new.values()):
            own = list(_of_row(shipped, house, before, after))
            if section == "skills" and after and not after.retired:
                for part in ("tasks", "uses"):
                    pairs = _paired(getattr(before, part, ()), getattr(after, part))
                    own += [
                        replace(one, name=f"{after.name}: {one.name}")
                        for pair in pairs
                        for one in _of_row(shipped, house, *pair)
                    ]
            key = after.key if after and section == "skills" else ""
            found += [replace(one, skill=key) for one in own]
    steps = (dict(enumerate(map(str, edition.book.costs), 1)) for edition in (shipped, house))
    if details := _unequal(*({f"SL {n}": cost for n, cost in step.items()} for step in steps)):
        found.append(Difference("Chart", "Cost of Skill Levels", "Changed", details))
    return found


def _paired(old: Iterable[Any], new: Iterable[Any]) -> list[tuple[Any, Any]]:
    before, after = ({row.key: row for row in rows} for rows in (old, new))
    return [(before.get(key), after.get(key)) for key in {**after, **before}]


def _of_row(
    shipped: Edition, house: Edition, before: Row | None, after: Row | None
) -> Iterator[Difference]:
    row = after or before
    if row is None or before == after:
        return
    kind = capfirst(str(_meta(row).verbose_name))
    if after is None or after.retired:
        if before and not before.retired:
            yield Difference(kind, row.name, "Retired" if after else "Absent")
    elif before is None:
        values = _values(house, house.book, after, all_of_them=False)
        added = (Detail(label, "", text) for label, text in values.items() if label != "Name")
        yield Difference(kind, row.name, "Added", tuple(added))
    else:
        # Both sides take the house's names and settings, so that a rename or a baseline is
        # not reported by every row that it touches.
        names = _with_names_of(house.book, shipped.book)
        details = _unequal(_values(house, names, before), _values(house, names, after))
        if before.retired:
            yield Difference(kind, row.name, "Restored", details)
        elif details:
            renamed = [detail.label for detail in details] == ["Name"]
            yield Difference(kind, row.name, "Renamed" if renamed else "Changed", details)


def _with_names_of(house: Rulebook, shipped: Rulebook) -> Rulebook:
    merged = {name: {**getattr(shipped, name), **getattr(house, name)} for name in _SECTIONS}
    return replace(house, **merged)  # type: ignore[arg-type]


def _unequal(before: Mapping[str, str], after: Mapping[str, str]) -> tuple[Detail, ...]:
    return tuple(
        Detail(label, before.get(label, "none"), after.get(label, "none"))
        for label in {**before, **after}
        if before.get(label) != after.get(label)
    )


def _meta(row: Row) -> Any:
    """The editable model of the same name, whose labels a GM already knows from the admin."""
    return apps.get_model("rules", type(row).__name__)._meta


def _values(
    edition: Edition, names: Rulebook, row: Row, *, all_of_them: bool = True
) -> dict[str, str]:
    """A row's values in words, by label. A new row lists only what was filled in."""
    values: dict[str, str] = {}
    for field in fields(row):
        value = getattr(row, field.name)
        usual = field.default is not MISSING and value == field.default
        if field.name in _TOLD_APART or (usual and not all_of_them):
            continue
        if isinstance(value, Mapping):
            values |= {f"{name} at most": str(value[name]) for name in edition.system.attributes}
            continue
        if field.name in _POINTS_AT:
            value = name_of(getattr(names, _POINTS_AT[field.name]), value)
        elif field.name == "number":
            value = edition.system.difficulty_text(value, edition.settings)
        elif field.name == "kind":
            value = value.replace("_", " ")
        values[capfirst(str(_meta(row).get_field(field.name).verbose_name))] = _text(value)
    if bonuses := getattr(row, "bonuses", ()):
        named = replace(edition, book=names)
        values["Bonuses"] = "; ".join(bonus_text(named.book, bonus) for bonus in bonuses)
    return values


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return number(value)
    return (", ".join(value) if isinstance(value, tuple) else value) or "none"
