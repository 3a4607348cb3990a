"""Some monsters that are all alike."""

from dataclasses import dataclass

from rules.engine.sheet import Sheet


@dataclass(frozen=True)
class Group:
    name: str
    sheet: Sheet
    count: int = 1
    hidden: bool = False
    """Whether they wait out of the players' sight."""
