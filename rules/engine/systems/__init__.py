"""The skill systems, by the key that rulebooks and character files use."""

from rules.engine.system import System
from rules.engine.systems.boogey.system import Boogey
from rules.engine.systems.d12.system import D12
from rules.engine.systems.ffrpg.system import Ffrpg
from rules.engine.systems.ffrpg3e.system import Ffrpg3e
from rules.engine.systems.frogg.system import Frogg

SYSTEMS: dict[str, System] = {
    system.key: system for system in (D12(), Boogey(), Frogg(), Ffrpg(), Ffrpg3e())
}
"""In the order that they are offered. A variant comes after the system that it varies."""


def foreign_fields(key: str) -> set[str]:
    """The fields of a sheet, and so the keys of a character file, that only other systems have."""
    every = {name for system in SYSTEMS.values() for name in system.sheet_fields}
    return every - set(SYSTEMS[key].sheet_fields)


def every_attribute() -> dict[str, str]:
    return {short: name for each in SYSTEMS.values() for short, name in each.attributes.items()}


def editions_of(key: str) -> list[str]:
    """The systems between which a character of this one can move, itself included."""
    game = SYSTEMS[key].game
    return [
        each for each, system in SYSTEMS.items() if each == key or (game and system.game == game)
    ]
