"""ZODIAC's attack roll. Its criticals and its Defense are in a chapter that we lack."""

from rules.engine.actions.combat import SIDES, Combat, evaded, kept
from rules.engine.checks import Attack, Check
from rules.engine.odds import Target
from rules.engine.rulings import Ruling
from rules.engine.wording import number


class ZodiacCombat(Combat):
    attacks = {"Accuracy": Attack("Evade")}
    by_hand = True
    example = "5*2d6 + AP"
    rulings = (Ruling.ZODIAC_ATTACKS,)

    def target(self, check: Check, attack: Attack) -> Target:
        if not attack.defence:
            return super().target(check, attack)
        needed = evaded(check) - check.basis.rating.value + 1
        return Target(SIDES, needed, roll_high=True, again=attack.again)

    def working(self, check: Check, target: Target, die: int) -> str:
        if not target.roll_high:
            return super().working(check, target, die)
        accuracy = check.basis.rating.value
        evade = f"Evade {number(evaded(check))}" if check.difficulty else "the target’s Evade"
        return (
            f"rolled {die} + Accuracy {number(accuracy)} → {number(die + accuracy)}, "
            f"needed more than {evade}{kept(check)}"
        )
