"""Finds the status or the ability that a typed name stands for."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from rules.engine.alterations.rows import Ability, Status

AnyRow = TypeVar("AnyRow", bound=Status | Ability)

_BLANK = re.compile(r"(?P<before>[^()]*)\((?P<what>[^()]+)\)(?P<after>[^()]*)")
_WORD = re.compile(r"[^\W_]+|\+")


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """Auto-Haste and auto haste are one name, and Critical+ and Critical++ are two."""
    return "".join(_WORD.findall(name.casefold())) or name


class Found(NamedTuple, Generic[AnyRow]):
    row: AnyRow
    name: str
    """As the book spells it, with its blank filled."""
    pick: str = ""


class Names(Generic[AnyRow]):
    """The rows that are in play, by their names, their aliases and their first names."""

    def __init__(self, rows: Iterable[AnyRow], is_status: Callable[[str], bool] = bool) -> None:
        self._is_status: Callable[[str], bool] = is_status
        self.find: Callable[[str], Found[AnyRow] | None] = lru_cache(maxsize=512)(self._find)
        self._whole: dict[str, AnyRow] = {}
        self._blanks: list[tuple[AnyRow, re.Match[str], re.Pattern[str]]] = []
        current: list[AnyRow] = [row for row in rows if not row.retired]
        self._index(current)

    def _index(self, rows: list[AnyRow]) -> None:
        for row in rows:
            for name in (row.name, *getattr(row, "aliases", ())):
                if parts := _BLANK.fullmatch(name):
                    self._blanks.append((row, parts, _pattern(parts)))
                else:
                    self._whole.setdefault(plain(name), row)
        for row in rows:
            if not has_blank(row):
                self._whole.setdefault(plain(row.key), row)

    def _find(self, name: str) -> Found[AnyRow] | None:
        if row := self._whole.get(plain(name)):
            return Found(row, row.name)
        return min(self._filling(name), key=lambda each: each[0], default=(0, None))[1]

    def _filling(self, name: str) -> Iterator[tuple[int, Found[AnyRow]]]:
        """Blind Strike is a (Status) Strike, and Fire Strike is the other kind."""
        for row, parts, pattern in self._blanks:
            if filled := pattern.fullmatch(name.strip()):
                pick = filled[1][0].upper() + filled[1][1:]
                rank = 1 if plain(parts["what"]) != "status" else 0 if self._is_status(pick) else 2
                yield rank, Found(row, f"{parts['before']}{pick}{parts['after']}", pick)


def has_blank(row: Status | Ability) -> bool:
    return bool(_BLANK.fullmatch(row.name))


def _pattern(parts: re.Match[str]) -> re.Pattern[str]:
    before, after = (
        list(map(re.escape, _WORD.findall(parts[side]))) for side in ("before", "after")
    )
    return re.compile("[ -]".join([*before, r"(\S.*?)", *after]), re.IGNORECASE)
