"""What a house rulebook changes in the shipped one, matched row by row by key."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from django.utils.text import capfirst

from rules.compound import line_of
from rules.engine.in_force import TEXTS, bonus_text
from rules.engine.names import name_of
from rules.engine.placeholders import filled
from rules.engine.reward_text import AIMS, use_lines
from rules.engine.rulebook import Rulebook, Support, Use
from rules.engine.wording import number
from rules.models import Rulebook as Stored
from rules.models import Skill, children_of
from rules.models.base import REFERS_TO
from rules.reference.edition import Edition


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


def _bonuses_text(book: Rulebook, support: Support) -> str:
    return "; ".join(bonus_text(book, bonus) for bonus in support.bonuses)


def _rewards_text(book: Rulebook, use: Use) -> str:
    bare = Use(key=use.key, name=use.name, kind=use.kind, rewards=use.rewards)
    return " ".join(use_lines(book, bare))


_IN_WORDS: dict[str, Callable[[Rulebook, Any], str]] = {
    "bonuses": _bonuses_text,
    "rewards": _rewards_text,
}
"""The tables that read better as one text of their parent."""
_QUOTED = {"bonuses": "[its bonuses]"}


def differences(shipped: Rulebook, house: Edition) -> list[Difference]:
    """Both books are as written: in force, one edit would show in every text that quotes it."""
    # Both sides take the house's names, so that a rename is not reported by every row it touches.
    names = replace(house, book=_with_names_of(house.book, shipped))
    found = [*_of_numbers(shipped, house), *_of_tables(names, Stored, shipped, house.book)]
    steps = (dict(enumerate(map(str, book.costs), 1)) for book in (shipped, house.book))
    if details := _unequal(*({f"SL {n}": cost for n, cost in step.items()} for step in steps)):
        found.append(Difference("Chart", "Cost of Skill Levels", "Changed", details))
    return found


def _of_numbers(shipped: Rulebook, house: Edition) -> list[Difference]:
    groups: dict[str, list[Detail]] = defaultdict(list)
    for each in house.system.numbers:
        if (before := each(shipped)) != (after := each(house.book)):
            groups[each.group].append(Detail(each.label, number(before), number(after)))
    return [Difference("Numbers", name, "Changed", tuple(its)) for name, its in groups.items()]


def _of_tables(
    edition: Edition, kind: Any, old: Any, new: Any, parents: tuple[Any, ...] = ()
) -> Iterator[Difference]:
    """Those of the rulebook, or of one of its rows, to any depth."""
    for model in children_of(kind):
        section = model.section()
        if model.frozen is None or section in _IN_WORDS:
            continue
        for before, after in _paired(getattr(old, section, ()), getattr(new, section)):
            if before == after:
                continue
            own = list(_of_row(edition, model, before, after, parents))
            if after and not _retired(after):
                own += _of_tables(edition, model, before, after, (*parents, after))
            skill = after.key if model is Skill and after else ""
            yield from (replace(one, skill=one.skill or skill) for one in own)


def _retired(row: Any) -> bool:
    return getattr(row, "retired", False)


def _paired(*tables: Any) -> list[tuple[Any, Any]]:
    before, after = (t if isinstance(t, Mapping) else {row.key: row for row in t} for t in tables)
    return [(before.get(key), after.get(key)) for key in {**after, **before}]


def _of_row(
    edition: Edition, model: Any, before: Any, after: Any, parents: tuple[Any, ...]
) -> Iterator[Difference]:
    kind = capfirst(str(model._meta.verbose_name))
    name = ": ".join(getattr(row, "name", kind) for row in (*parents, after or before))
    if after is None or _retired(after):
        if before and not _retired(before):
            yield Difference(kind, name, "Retired" if after else "Absent")
    elif before is None:
        values = _values(edition, model, after, parents, all_of_them=False)
        added = (Detail(label, "", text) for label, text in values.items() if label != "Name")
        yield Difference(kind, name, "Added", tuple(added))
    else:
        details = _unequal(*(_values(edition, model, row, parents) for row in (before, after)))
        if _retired(before):
            yield Difference(kind, name, "Restored", details)
        elif details:
            renamed = [detail.label for detail in details] == ["Name"]
            yield Difference(kind, name, "Renamed" if renamed else "Changed", details)


def _with_names_of(house: Rulebook, shipped: Rulebook) -> Rulebook:
    sections = set(REFERS_TO.values())
    merged = {name: {**getattr(shipped, name), **getattr(house, name)} for name in sections}
    return replace(house, **merged)  # type: ignore[arg-type]


def _unequal(before: Mapping[str, str], after: Mapping[str, str]) -> tuple[Detail, ...]:
    return tuple(
        Detail(label, before.get(label, "none"), after.get(label, "none"))
        for label in {**before, **after}
        if before.get(label) != after.get(label)
    )


def _values(
    edition: Edition, model: Any, row: Any, parents: tuple[Any, ...], *, all_of_them: bool = True
) -> dict[str, str]:
    """A row's values in words, by the admin's labels. A new row lists only what was filled in."""
    book, values = edition.book, dict[str, str]()
    told_apart = {"key", "retired", *(child.section() for child in children_of(model))}
    listed = {name: words(book, row) for name, words in _IN_WORDS.items() if name in told_apart}
    for field in fields(row):
        value = getattr(row, field.name)
        usual = value in (field.default, {})
        if field.name in told_apart or (usual and not all_of_them):
            continue
        if field.name == "maximums":
            values |= {f"{name} at most": str(value[name]) for name in edition.system.attributes}
            continue
        if field.name in REFERS_TO:
            value = name_of(getattr(book, REFERS_TO[field.name]), value)
        elif field.name == "number":
            value = edition.system.difficulty_text(value, edition.settings)
        elif choices := model._meta.get_field(field.name).choices:
            value = dict(choices).get(value, value)
        elif field.name == "target":
            value = AIMS.get(value, value)
        elif field.name == "kind":
            value = value.replace("_", " ")
        elif field.name in TEXTS:
            value = filled(value, row, *parents, _QUOTED, edition.system.values(book), book)
        values[capfirst(str(model._meta.get_field(field.name).verbose_name))] = _text(value)
    return values | {capfirst(name): text for name, text in listed.items() if text}


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return number(value)
    return (line_of(value) if isinstance(value, tuple | Mapping) else value) or "none"
