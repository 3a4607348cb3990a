"""A trait as a rulebook holds it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from rules.engine.row import Row


class Changes(StrEnum):
    """What an effect does. `EFFECTS` in the model has each in words."""

    HP = "hp"
    MP = "mp"
    GIL = "gil"
    HEALING = "healing"
    MP_RECOVERY = "mp_recovery"
    STATISTIC = "statistic"
    NO_ATTRIBUTES = "no_attributes"
    SKILL_PRICE = "skill_price"
    APTITUDE = "aptitude"
    NO_APTITUDE = "no_aptitude"
    AMBIDEXTROUS = "ambidextrous"
    NO_SLOT = "no_slot"
    WEAPON_ATTRIBUTE = "weapon_attribute"
    CRITICALS = "criticals"
    STATUS = "status"


@dataclass(frozen=True, kw_only=True)
class TraitEffect:
    key: str
    changes: Changes
    subject: str = ""
    """A statistic, a category, a slot, an attribute or a status, by name."""
    amount: str = ""
    """A formula, which may name the trait's Points."""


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
    effects: tuple[TraitEffect, ...] = ()
