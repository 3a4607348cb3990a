"""Finds a GM's own texts that may still quote a number which an edit changes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, is_dataclass

from django.contrib import messages
from django.http import HttpRequest

from rules.contents import Path
from rules.engine.in_force import TEXTS
from rules.engine.placeholders import PLACEHOLDER
from rules.engine.rulebook import Rulebook
from rules.engine.wording import number
from rules.shipped.files import shipped_rulebook

MOST_WARNINGS = 5
SELF_CONTAINED = ("skills", "supports")
"""The sections whose rows are quoted only by their own texts."""
CATALOGUE = ("wares", "spells", "weapon_classes")
"""Likewise, and they quote no others: among a thousand rows, any number is written somewhere."""


@dataclass(frozen=True)
class Quote:
    where: str
    old: int
    new: int
    placeholder: str

    def __str__(self) -> str:
        return (
            f"The text of {self.where} says {abs(self.old)}. If that is the number which goes from "
            f"{number(self.old)} to {number(self.new)}, reword it, or write {self.placeholder} "
            "there so that it follows by itself."
        )


def stale_quotes(before: Rulebook, after: Rulebook) -> list[Quote]:
    old, new = dict(_leaves(before)), dict(_leaves(after))
    shipped = {value for _, value in _leaves(shipped_rulebook(after.system))}
    moved = [
        (path, was, now)
        for path, now in new.items()
        if isinstance(now, int) and isinstance(was := old.get(path), int) and was != now
    ]
    found = []
    for place, text in new.items():
        if place[-1] not in TEXTS or not isinstance(text, str) or text in shipped:
            continue
        written = re.findall(r"\d+", PLACEHOLDER.sub("", text))
        rows = (place[:2], place[:4]) if len(place) > 3 else (place[:2],)
        where = ": ".join(str(new[*row, "name"]) for row in rows if (*row, "name") in new)
        found += [
            Quote(where, was, now, _placeholder(path))
            for path, was, now in moved
            if str(abs(was)) in written and _may_quote(place, path, new)
        ]
    return list(dict.fromkeys(found))


def warn_of_quotes(request: HttpRequest, before: Rulebook, after: Rulebook) -> None:
    for quote in stale_quotes(before, after)[:MOST_WARNINGS]:
        messages.warning(request, str(quote))


def _may_quote(place: Path, path: Path, leaves: Mapping[Path, int | str]) -> bool:
    if place[0] in CATALOGUE or path[0] in CATALOGUE:
        return place[:2] == path[:2]
    unlocked_by = ("supports", leaves.get((*path[:-1], "support")))
    return path[0] not in SELF_CONTAINED or place[:2] in (path[:2], unlocked_by)


def _placeholder(path: Path) -> str:
    return f"{{{'.'.join(path[1:] if path[0] == 'numbers' else path)}}}"


def _leaves(value: object, path: Path = ()) -> Iterator[tuple[Path, int | str]]:
    """Every number and text, by the way to it."""
    if isinstance(value, int | str):
        if not isinstance(value, bool):
            yield path, value
    elif isinstance(value, tuple):
        yield from _leaves({row.key: row for row in value if hasattr(row, "key")}, path)
    elif isinstance(value, Mapping) or is_dataclass(value):
        for key, part in (value if isinstance(value, Mapping) else vars(value)).items():
            yield from _leaves(part, (*path, key))
