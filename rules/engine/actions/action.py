"""An action, as a sheet, an item or the catalogue holds it."""

from dataclasses import dataclass
from enum import StrEnum


class Targets(StrEnum):
    SELF = "self"
    ONE = "one"
    GROUP = "group"
    EITHER = "either"
    """One, or a group."""


class Usable(StrEnum):
    ALWAYS = "at any time"
    IN_BATTLE = "in battle"
    OUTSIDE_BATTLE = "outside battle"

    def allows(self, *, fighting: bool) -> bool:
        return self is not (Usable.OUTSIDE_BATTLE if fighting else Usable.IN_BATTLE)


class Does(StrEnum):
    """What an action's formula stands for."""

    NOTHING = ""
    PHYSICAL = "physical"
    MAGICAL = "magical"
    HEAL = "heal"
    MP = "mp"
    REVIVE = "revive"

    @property
    def harms(self) -> bool:
        return self in (Does.PHYSICAL, Does.MAGICAL)


@dataclass(frozen=True, kw_only=True)
class Action:
    name: str
    mp: int = 0
    gil: int = 0
    """What each use costs, as some inventions' does."""
    ct: int = 0
    """Its Charge Time, if it is a Slow action."""
    check: str = ""
    """A skill's name, or a formula such as ACC. Without one it always works."""
    targets: Targets = Targets.ONE
    usable: Usable = Usable.ALWAYS
    effect: Does = Does.NOTHING
    formula: str = ""
    element: str = ""
    statuses: tuple[str, ...] = ()
    """Those that it gives, each with any level or timer: "Blind 4"."""
    cures: tuple[str, ...] = ()
    note: str = ""

    @property
    def costs(self) -> list[str]:
        return [f"{n} {unit}" for n, unit in ((self.mp, "MP"), (self.gil, "G")) if n]

    @property
    def is_magic(self) -> bool:
        return bool(self.mp) and self.effect is not Does.PHYSICAL

    @property
    def is_plain_attack(self) -> bool:
        return not self.mp and self.effect is Does.PHYSICAL
