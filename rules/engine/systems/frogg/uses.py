"""Frogg's uses: Alchemy, Perform and the level roll."""

from collections.abc import Callable
from dataclasses import replace

from rules.engine.changes import Change
from rules.engine.checks import Answers
from rules.engine.effects import PASSES, Branch, Effect, gain, on_failure, pay
from rules.engine.rulebook import UseKind
from rules.engine.rulings import Ruling
from rules.engine.sheet import Item, Sheet
from rules.engine.uses import (
    Plan,
    Procedure,
    Question,
    SkillUse,
    item_name,
    shop_price,
    whole,
    words,
)

MARGINS = ((0, 9), (10, 19), (20, 39), (40, None))
PERFORM_MULTIPLES = (1, 2, 5, 10)
ALCHEMY_BENEFITS = (("", 100), ("Minor", 75), ("Moderate", 66), ("Major", 50))


def _tiers(effects: Callable[[int], tuple[Effect, ...]]) -> tuple[Branch, ...]:
    return tuple(
        Branch(
            f"Success by {lowest} " + (f"to {highest}" if highest else "or more"),
            PASSES,
            effects(tier),
            lowest,
            highest,
        )
        for tier, (lowest, highest) in enumerate(MARGINS)
    )


class Alchemy(Procedure):
    summary = "Brews a potion, cheaper by the margin"
    crafts = True

    def ask(self, skill_use: SkillUse) -> list[Question]:
        return [item_name(), shop_price()]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        name, price = words(answers, "name"), whole(answers, "price")

        def brewed(tier: int) -> tuple[Effect, ...]:
            benefit, share = ALCHEMY_BENEFITS[tier]
            note = f"{benefit} benefit, which the GM words" if benefit else ""
            text = f"{name} is ready" + (f", with a {benefit.lower()} benefit" if benefit else "")
            item = Item(name=name, note=note, roll=skill_use.scene.roll_id)
            owed = f"Name the {benefit.lower()} benefit of {name}" if benefit else ""
            return pay(price * share // 100), replace(gain(item, text), owed=owed)

        return Plan(
            subject=name,
            price=price,
            branches=(*_tiers(brewed), on_failure(Effect("Costs nothing"))),
            rulings=(Ruling.MARGIN_TIERS,),
        )


class Perform(Procedure):
    def __init__(self, *, competing: bool) -> None:
        self.summary = "Performs in a competition" if competing else "Performs for gil"
        self.takes_difficulty, self.one_tap = competing, not competing

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        level, spirit = skill_use.sheet.level, skill_use.sheet.attributes["SPR"]

        def earned(tier: int) -> tuple[Effect, ...]:
            multiple = PERFORM_MULTIPLES[tier]
            gil, why = (level + spirit) * multiple, f"level {level} + SPR {spirit}"
            why += f", × {multiple}" if tier else ""
            return (Effect(f"Earns {gil} G ({why})", (Change("gil", amount=gil),)),)

        return Plan(branches=_tiers(earned), rulings=(Ruling.MARGIN_TIERS,))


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


PROCEDURES: dict[UseKind, Procedure] = {
    UseKind.ALCHEMY: Alchemy(),
    UseKind.COMPETE: Perform(competing=True),
    UseKind.LEVEL_ROLL: LevelRoll(),
    UseKind.PERFORM: Perform(competing=False),
}
