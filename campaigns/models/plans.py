"""What each kind of beat holds.

Lists and formulas stay as the GM typed them. They are read when the beat is fired, against the
rules and the bestiary as they are by then.
"""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from characters.models.stored import Format

USUAL = "usual"
"""Stands for the secrecy that the skill has when the beat is fired."""


@dataclass(frozen=True, kw_only=True)
class Narration:
    text: str = ""
    speaker: str = ""
    whisper: bool = False
    who: tuple[UUID, ...] = ()
    """The characters whose players a whisper is for."""


@dataclass(frozen=True, kw_only=True)
class Stake:
    """What one outcome of a check brings to whoever rolled it."""

    words: str = ""
    damage: str = ""
    healing: str = ""
    gil: str = ""
    xp: str = ""
    statuses: str = ""
    items: str = ""


@dataclass(frozen=True, kw_only=True)
class Asking:
    skill: str = ""
    task: str = ""
    difficulty: int | None = None
    """As a rulebook stores it. It wins over the task."""
    who: tuple[UUID, ...] = ()
    """Empty for the whole party."""
    secrecy: str = USUAL
    hidden: bool = False
    reason: str = ""


@dataclass(frozen=True, kw_only=True)
class PlannedCheck(Asking):
    success: Stake = field(default_factory=Stake)
    failure: Stake = field(default_factory=Stake)


@dataclass(frozen=True, kw_only=True)
class PlannedContest(Asking):
    against: str = ""
    """Empty for the skill that usually resists."""
    opponents: str = ""
    party_acts: bool = True


@dataclass(frozen=True, kw_only=True)
class PlannedFight:
    foes: str = ""
    shows_odds: bool = True


@dataclass(frozen=True, kw_only=True)
class PlannedShop:
    markup: int | None = None
    quality: int | None = None
    kinds: tuple[str, ...] = ()
    stock: str = ""


@dataclass(frozen=True, kw_only=True)
class PlannedReward:
    xp: int | None = None
    gil: int | None = None
    divided: bool = True
    to_purse: bool = False
    loot: str = ""
    who: tuple[UUID, ...] = ()
    """Empty for the whole party."""


KIND_OF: dict[type, str] = {
    Narration: "narration",
    PlannedCheck: "check",
    PlannedContest: "contest",
    PlannedFight: "fight",
    PlannedShop: "shop",
    PlannedReward: "reward",
}
PLANS: dict[str, Format[Any]] = {kind: Format("beat", plan) for plan, kind in KIND_OF.items()}
