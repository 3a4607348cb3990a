"""A formula for levels, as a rulebook holds it."""

from dataclasses import dataclass
from enum import StrEnum


class Gives(StrEnum):
    STARTING_HP = "starting_hp"
    STARTING_MP = "starting_mp"
    HP_GAIN = "hp_gain"
    MP_GAIN = "mp_gain"
    STARTING_GIL = "starting_gil"
    AVAILABILITY = "availability"
    XP = "xp"


LABELS = {
    Gives.STARTING_HP: "Starting HP",
    Gives.STARTING_MP: "Starting MP",
    Gives.HP_GAIN: "HP gained with a level",
    Gives.MP_GAIN: "MP gained with a level",
    Gives.STARTING_GIL: "Starting gil",
    Gives.AVAILABILITY: "Lowest Availability of starting gear",
    Gives.XP: "XP to leave a level",
}
ROLLED = (Gives.STARTING_HP, Gives.STARTING_MP, Gives.HP_GAIN, Gives.MP_GAIN)
"""Those whose formulas may have dice."""


@dataclass(frozen=True, kw_only=True)
class LevelFormula:
    """It holds from its level until another row of its kind takes over, so rows make a table."""

    key: str
    retired: bool = False
    gives: Gives
    from_level: int = 1
    formula: str

    @property
    def name(self) -> str:
        return f"{LABELS[self.gives]}, from level {self.from_level}"
