"""The d12 system's workshop. Work is rolled for on its first day, and takes its time regardless."""

import re
from dataclasses import replace

from rules.engine.changes import Change
from rules.engine.checks import Answers
from rules.engine.effects import Effect, gain, on_failure, on_success, pay
from rules.engine.errors import Refused
from rules.engine.names import fold
from rules.engine.rulebook import Task, UseKind
from rules.engine.rulings import Ruling
from rules.engine.sheet import Item
from rules.engine.systems.d12.levels import skill_level
from rules.engine.systems.zodiac.system import tech_cost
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
from rules.engine.wording import count

ARTIFACT_LEVEL = 10
ARTIFACT_POTION_COST = 5000
CHARGES = 10
DAYS_PER_LEVEL = 2

POTION_KINDS = {
    "basic": (1, "Potion, Ether or status cure"),
    "hi": (2, "Hi Potion, Hi Ether or Phoenix Down"),
    "super": (3, "Super Potion or Super Ether"),
    "other": (4, "Anything else"),
    "artifact": (4, f"Artifact, for {ARTIFACT_POTION_COST} G"),
}


def _item(skill_use: SkillUse, answers: Answers, days: int, note: str = "") -> Item:
    scene = skill_use.scene
    return Item(
        name=words(answers, "name"), note=note, ready_day=scene.day + days, roll=scene.roll_id
    )


def _made(item: Item) -> Effect:
    charges = f", with {item.charges} charges" if item.charges else ""
    return gain(item, f"{item.name} is ready on day {item.ready_day}{charges}")


def _wasted(item: Item) -> Effect:
    failed = Item(name=item.name, ready_day=item.ready_day, failed=True, roll=item.roll)
    return gain(failed, f"The work lasts until day {item.ready_day} and comes to nothing")


def _two_thirds(price: int) -> int:
    return price * 2 // 3


class Potion(Procedure):
    summary = "Brews a potion, with no check"
    crafts = True
    tested = takes_difficulty = rolls = False

    def ask(self, skill_use: SkillUse) -> list[Question]:
        kinds = tuple(
            (key, f"{name}: {count(days, 'day')}") for key, (days, name) in POTION_KINDS.items()
        )
        return [
            item_name(),
            Question("kind", "Kind", "choice", choices=kinds, default="basic", remembered=True),
            replace(shop_price(), required=False, hint="An artifact needs none."),
        ]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        kind = words(answers, "kind")
        if kind not in POTION_KINDS:
            raise Refused("Choose the kind of potion.", "kind")
        if kind != "artifact" and not whole(answers, "price"):
            raise Refused("Type the potion’s shop price.", "price")
        cost = ARTIFACT_POTION_COST if kind == "artifact" else _two_thirds(whole(answers, "price"))
        days = POTION_KINDS[kind][0]
        item = _item(skill_use, answers, days)
        return Plan(subject=item.name, price=cost, days=days, upfront=(pay(cost), _made(item)))


class Forge(Procedure):
    summary = "Forges a weapon or armor"
    needs_product = True
    crafts = lasting = True
    takes_difficulty = False

    def ask(self, skill_use: SkillUse) -> list[Question]:
        label = f"{skill_use.use.product or 'Item'} level"
        return [
            item_name(),
            Question("level", label, lowest=1, highest=ARTIFACT_LEVEL, remembered=True),
            shop_price(),
        ]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        level, cost = whole(answers, "level"), _two_thirds(whole(answers, "price"))
        if level >= ARTIFACT_LEVEL:
            raise Refused(
                f"Level {ARTIFACT_LEVEL} is an artifact, which cannot be forged.", "level"
            )
        days = DAYS_PER_LEVEL * level
        item = _item(
            skill_use, answers, days, f"Level {level} {skill_use.use.product.lower()}".strip()
        )
        return Plan(
            subject=item.name,
            difficulty=Task(key="", name=f"Level {level}", number=level + 4),
            price=cost,
            days=days,
            branches=(on_success(pay(cost), _made(item)), on_failure(_wasted(item))),
            rulings=(Ruling.CRAFTING_TIME, Ruling.FORGE_PAYMENT),
        )


class CraftItem(Procedure):
    summary = "Crafts a device that holds a Tech"
    crafts = True
    takes_difficulty = False

    def ask(self, skill_use: SkillUse) -> list[Question]:
        hint = "The GM sets the level of a special device."
        known = "Highest Tech level you could learn"
        return [
            item_name(),
            Question("level", "Tech or spell level", "number", 1, 99, hint=hint, remembered=True),
            Question("learnable", known, "number", 1, 99, remembered=True),
            Question("one_shot", "One-shot, for a tenth of the cost", "flag", required=False),
        ]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        level, own = whole(answers, "level"), skill_level(skill_use.sheet, skill_use.ref)
        if level > own:
            raise Refused(f"The level cannot pass your {skill_use.skill.name}, SL {own}.", "level")
        if level > whole(answers, "learnable"):
            raise Refused("The level cannot pass the highest that you could learn.", "level")
        days, cost = DAYS_PER_LEVEL * level, tech_cost(level)
        if answers.get("one_shot"):
            cost //= 10
            item = _item(skill_use, answers, days, f"Level {level} Tech, one use")
        else:
            item = _item(skill_use, answers, days, f"Level {level} Tech")
            item = replace(item, charges=CHARGES, max_charges=CHARGES, recharge_cost=cost // 2)
        parts = min(skill_use.sheet.parts, cost)
        from_parts = Effect(f"Uses {parts} G of spare parts", (Change("parts", amount=-parts),))
        salvage = Effect(
            f"Keeps {cost // 2} G of spare parts", (Change("parts", amount=cost // 2),)
        )
        return Plan(
            subject=item.name,
            difficulty=Task(key="", name=f"Level {level}", number=2 * level),
            price=cost - parts,
            days=days,
            upfront=(from_parts, pay(cost - parts)) if parts else (pay(cost),),
            branches=(on_success(_made(item)), on_failure(salvage, _wasted(item))),
            rulings=(Ruling.CRAFTING_TIME,),
        )


class Brew(Procedure):
    summary = "Brews a herbal mixture"
    crafts = True

    def ask(self, skill_use: SkillUse) -> list[Question]:
        days = (("1", "1 day"), ("2", "2 days"))
        return [
            item_name("Mixture or poison"),
            Question("days", "Time", "choice", choices=days, default="1", remembered=True),
        ]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        days = whole(answers, "days")
        item = _item(skill_use, answers, days, "Herbal mixture")
        if re.fullmatch(r"((hi|super)[ -]?)?potions?", fold(item.name)):
            raise Refused("Herbs make mixtures and poisons, never a Potion.", "name")
        # The item arrives either way, so that it cannot give the blind check away.
        return Plan(
            subject=item.name,
            days=days,
            upfront=(_made(item),),
            branches=(
                on_success(Effect("It does what was intended.", for_gm=True)),
                on_failure(Effect("It may not do what was intended.", for_gm=True)),
            ),
            rulings=(Ruling.CRAFTING_TIME,),
        )


PROCEDURES: dict[UseKind, Procedure] = {
    UseKind.BREW: Brew(),
    UseKind.CRAFT_ITEM: CraftItem(),
    UseKind.FORGE: Forge(),
    UseKind.POTION: Potion(),
}
