"""Statuses, abilities and their effects, as a rulebook holds them.

A name may have one blank in brackets, as "(Element) Ward" has. What fills it is the pick.
"""

from dataclasses import dataclass
from typing import Literal

from rules.engine.alterations.changes import Changes
from rules.engine.row import Row


@dataclass(frozen=True, kw_only=True)
class EffectRow:
    key: str
    changes: Changes
    subject: str = ""
    """What it is about, by name. Without one it is about the pick or, failing that, everything."""
    amount: str = ""
    """A formula."""


@dataclass(frozen=True, kw_only=True)
class Status(Row):
    """A sheet holds one by its name."""

    description: str = ""
    """What its effects do not cover. It is a reminder on the turn."""
    kind: str = ""
    """Such as Toxin. A cure or an immunity can name it, as it can the `nature`."""
    nature: Literal["", "harmful", "helpful"] = ""
    timer: int | None = None
    """The one that it has if its cause sets none."""
    instant: bool = False
    """Whether it does its work and is not kept."""
    stubborn: bool = False
    """Whether only a cure that has its very name lifts it."""
    outlasts_falling: bool = False
    effects: tuple[EffectRow, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Ability(Row):
    """An item or a monster holds one by its name."""

    description: str = ""
    aliases: tuple[str, ...] = ()
    effects: tuple[EffectRow, ...] = ()
