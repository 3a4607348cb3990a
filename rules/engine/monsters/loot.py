"""What a monster carries and what it may drop."""

import re
from dataclasses import dataclass

from rules.engine.errors import Refused

MOST_THINGS = 20
_THING = re.compile(
    r"""(?:(?P<before>\d{1,4})(?:\ ?[×x]\ |\ ?×|\ ))?
    (?P<name>.{1,80}?)
    (?:(?:\ ?×|\ x)\ ?(?P<after>\d{1,4}))?
    (?:\ \(?(?P<chance>\d{1,3})\ ?%\)?)?""",
    re.IGNORECASE | re.VERBOSE,
)
_GIL = re.compile(r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,9}) ?(?:gil|g)", re.IGNORECASE)
GIL = "gil"


@dataclass(frozen=True)
class Thing:
    name: str
    count: int = 1
    chance: int = 100
    """In percent."""
    slot: str = ""
    """The key of the row of the table of drops that gives it, in place of a chance."""

    def __str__(self) -> str:
        if self.name == GIL:
            return f"{self.count:,} {GIL}"
        return f"{self.name} ×{self.count}" if self.count > 1 else self.name


def things(text: str) -> list[Thing]:
    """Reads a list such as "Potion ×2, Ether 25%, 30 gil"."""
    parts = [part.strip() for part in re.split(r";|,(?!\d{3}\b)", text) if part.strip()]
    if len(parts) > MOST_THINGS:
        raise Refused(f"List at most {MOST_THINGS} things.")
    return [_thing(part) for part in parts]


def _thing(text: str) -> Thing:
    if gil := _GIL.fullmatch(text):
        return Thing(GIL, int(gil[1].replace(",", "")))
    if found := _THING.fullmatch(text):
        count, chance = int(found["after"] or found["before"] or 1), int(found["chance"] or 100)
        if count and 0 < chance <= 100:
            return Thing(found["name"], count, chance)
    raise Refused(f"“{text[:30]}” should be like “Potion”, “Potion ×2” or “Potion 25%”.")
