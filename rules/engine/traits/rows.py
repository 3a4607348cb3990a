"""A trait as a rulebook holds it."""

from dataclasses import dataclass
from typing import Literal

from rules.engine.alterations.rows import EffectRow
from rules.engine.row import Row


@dataclass(frozen=True, kw_only=True)
class Trait(Row):
    """A sheet refers to one by its key, with what was picked after a colon: `hardened:+2`."""

    description: str = ""
    points: int = 0
    """Above 0 for an advantage, and below for a disadvantage."""
    prices: tuple[str, ...] = ()
    """Exceptions to `points`, such as "Mage: -1" and "Bard: barred". The first that fits counts."""
    picks: Literal["", "categories", "weapon_classes"] = ""
    options: tuple[str, ...] = ()
    """What there is to pick from otherwise. One that is a number is also its points."""
    repeatable: bool = False
    effects: tuple[EffectRow, ...] = ()
