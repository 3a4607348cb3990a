"""Frogg's level roll, and what the rows of Alchemy and Perform lean on."""

from rules.engine.changes import Change
from rules.engine.checks import Answers
from rules.engine.effects import Effect
from rules.engine.numbers import Number
from rules.engine.rulebook import UseKind
from rules.engine.rulings import Ruling
from rules.engine.sheet import Sheet
from rules.engine.uses import Activity, Plan, Procedure, SkillUse

_TIERS, _HINT = "Alchemy and Perform", "Pass by at least this"
MINOR = Number("minor_margin", "Minor margin", _TIERS, 1, 200, _HINT)
MODERATE = Number("moderate_margin", "Moderate margin", _TIERS, 1, 200, _HINT, above=MINOR)
MAJOR = Number("major_margin", "Major margin", _TIERS, 1, 200, _HINT, above=MODERATE)
_NAMES = ("minor", "moderate", "major")
PRICES = [
    Number(
        f"{tier}_price_percent",
        f"Price of a {tier} brew",
        _TIERS,
        0,
        100,
        "Percent of the shop price",
    )
    for tier in _NAMES
]
MULTIPLES = [
    Number(
        f"{tier}_show_multiple",
        f"Pay for a {tier} show",
        _TIERS,
        0,
        999,
        "Times an ordinary show’s",
    )
    for tier in _NAMES
]
NUMBERS = (MINOR, MODERATE, MAJOR, *PRICES, *MULTIPLES)
"""The rulebook's rewards name them."""
ALCHEMY = "alchemy"


def levels_due(sheet: Sheet) -> list[int]:
    return [level for level in range(1, sheet.level + 1) if str(level) not in sheet.level_rolls]


class LevelRoll(Procedure):
    takes_difficulty = False
    unmodified = unlimited = True

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        level = str(levels_due(skill_use.sheet)[0])
        taken = Effect(
            f"Uses level {level}’s roll", (Change("level_rolls", level, after=skill_use.ref),)
        )
        return Plan(upfront=(taken,), rulings=(Ruling.LEVEL_ROLL,))


PROCEDURES: dict[UseKind, Procedure] = {UseKind.LEVEL_ROLL: LevelRoll()}
ACTIVITIES = {
    ALCHEMY: Activity("Alchemy, whose skill grows by difficulty", (Ruling.MARGIN_TIERS,)),
    "compete": Activity("Performing in a competition", (Ruling.MARGIN_TIERS,)),
    "perform": Activity("Performing for gil", (Ruling.MARGIN_TIERS,)),
}
