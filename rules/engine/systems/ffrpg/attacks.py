"""FFRPG's attacks and damage, in the book's order."""

from dataclasses import replace
from math import ceil

from rules.engine.actions.action import Action, Does, Targets
from rules.engine.actions.combat import Combat
from rules.engine.checks import Attack, Check
from rules.engine.effects import Adjustment
from rules.engine.formulas import parse
from rules.engine.formulas.formula import SIGNS, Operation
from rules.engine.gear import class_of
from rules.engine.numbers import Number
from rules.engine.odds import Outcome, Target
from rules.engine.rulebook import Rulebook
from rules.engine.rulings import Ruling
from rules.engine.sheet import Item
from rules.engine.systems.ffrpg.wielder import unarmed

CRITICAL = Number("critical_percent", "A critical hit adds", "Damage", 0, 1000, "Percent")
GROUP = Number(
    "group_percent", "Spread over a group", "Damage", 1, 100, "Percent, for a Single/Group spell"
)
LEAST = Number("lowest_damage", "A hit deals at least", "Damage", 0, 999)
MOST = Number("highest_damage", "A hit deals at most", "Damage", 1, 999_999, at_least=LEAST)
TIERS_PER_DIE = Number("tiers_per_die", "A weapon’s tiers for each damage die", "Damage", 1, 10)
PULLED = Number("pulled_percent", "A pulled blow takes off", "Damage", 0, 100, "Percent")
LARGEST_GROUP = Number("largest_group", "A group is at most", "Damage", 2, 99)
ADDED_STATUS = Number(
    "added_status_penalty", "A status that comes with damage is harder by", "Damage", 0, 200
)
TOUCH_TIMER = Number("touch_timer", "The timer of a status that a weapon gives", "Damage", 1, 99)
NUMBERS = (
    *(CRITICAL, GROUP, LEAST, MOST, TIERS_PER_DIE),
    *(PULLED, LARGEST_GROUP, ADDED_STATUS, TOUCH_TIMER),
)


class FfrpgCombat(Combat):
    attacks = {"ACC": Attack("EVA", criticals=True, botches=True), "M.ACC": Attack("M.EVA")}
    flat = Attack(botches=True)
    armours = {Does.PHYSICAL: "ARM", Does.MAGICAL: "M.ARM"}
    pulls = True
    example = "4*MAG + d8"
    rulings = (Ruling.ATTACKS,)

    def bare_hands(self, book: Rulebook) -> str:
        return self.weapon_damage(book, unarmed(book))

    def weapon_damage(self, book: Rulebook, weapon: Item) -> str:
        kind = class_of(book, weapon)
        if kind is None or not kind.scales:
            return ""
        tier = min(max(weapon.tier, 1), len(kind.scales))
        root = parse(kind.attribute).root
        is_a_sum = isinstance(root, Operation) and root.symbol in SIGNS
        attribute = f"({kind.attribute})" if is_a_sum else kind.attribute
        return (
            f"{kind.scales[tier - 1]}*{attribute} + {ceil(tier / TIERS_PER_DIE(book))}d{kind.die}"
        )

    def target(self, check: Check, attack: Attack) -> Target:
        return replace(
            super().target(check, attack),
            critical_up_to=check.settings.critical_up_to,
            criticals=attack.criticals,
            critical_within=attack.critical_within,
            botch_from=check.settings.botch_from if attack.botches else None,
        )

    def working(self, check: Check, target: Target, die: int) -> str:
        text, outcome = super().working(check, target, die), target.outcome(die)
        if outcome is Outcome.BOTCH:
            return f"{text}; {target.botch_from} or more always misses"
        if outcome.passed and die > target.number:
            return f"{text}; {target.critical_up_to} or less always hits"
        if (source := check.attack and check.attack.changed_by) and outcome.passed:
            if not target.criticals and die <= target.critical_up_to:
                return f"{text}; no critical hits with {source}"
            if target.critical_up_to < die <= target.critical_within:
                return f"{text}; critical up to {target.critical_within} with {source}"
        return text

    def share(self, book: Rulebook, action: Action) -> list[Adjustment]:
        spread = action.targets is Targets.EITHER
        return [Adjustment("a group", percent=GROUP(book) - 100)] * spread

    def critical(self, book: Rulebook) -> list[Adjustment]:
        return [Adjustment("Critical", percent=CRITICAL(book), summed=True)]

    def pulled(self, book: Rulebook) -> list[Adjustment]:
        return [Adjustment("Pulled blow", percent=-PULLED(book), summed=True)]

    def limits(self, book: Rulebook, *, unlimited: bool = False) -> list[Adjustment]:
        least = Adjustment(f"at least {LEAST(book)}", lowest=LEAST(book))
        most = Adjustment(f"at most {MOST(book)}", highest=MOST(book))
        return [least] if unlimited else [least, most]

    def largest_group(self, book: Rulebook) -> int:
        return LARGEST_GROUP(book)

    def added_status(self, book: Rulebook) -> tuple[str, int]:
        return "M.ACC", -ADDED_STATUS(book)

    def touch_timer(self, book: Rulebook) -> int:
        return TOUCH_TIMER(book)
