"""The d12 system's workshop. Work is rolled for on its first day, and takes its time regardless."""

import re
from dataclasses import asdict, replace
from functools import partial

from rules.engine.changes import Change
from rules.engine.checks import Answers
from rules.engine.effects import Effect, on_failure, on_success, pay
from rules.engine.errors import Refused
from rules.engine.names import fold
from rules.engine.numbers import Number
from rules.engine.rulebook import Rulebook, Task, UseKind
from rules.engine.rulings import Ruling
from rules.engine.sheet import Item
from rules.engine.systems.d12.levels import skill_level
from rules.engine.systems.zodiac.system import TECH_PRICE
from rules.engine.uses import (
    COMMON_ACTIVITIES,
    Activity,
    Plan,
    Procedure,
    Question,
    SkillUse,
    whole,
    words,
)
from rules.engine.wording import count

_crafting, _potions = partial(Number, group="Crafting"), partial(Number, group="Potions")
_days = partial(_potions, lowest=0, highest=99, hint="Days of work")
DEVICE_TARGET = _crafting(
    "device_target_per_level", "A device’s TN", lowest=1, highest=20, hint="For each Tech level"
)
DEVICE_DAYS = _crafting(
    "device_days_per_level", "A device’s days", lowest=0, highest=30, hint="For each Tech level"
)
CHARGES = _crafting("device_charges", "A device’s charges", lowest=1, highest=99)
ONE_SHOT = _crafting(
    "one_shot_percent", "A one-shot", lowest=0, highest=100, hint="Percent of a device’s cost"
)
RECHARGE = _crafting(
    "recharge_percent", "A recharge", lowest=0, highest=100, hint="Percent of the device’s cost"
)
SALVAGE = _crafting(
    "salvage_percent", "Spare parts", lowest=0, highest=100, hint="Percent of a failure’s cost"
)
MIXTURE_DAYS = _days("mixture_days", "A herbal mixture", lowest=1, hint="Days of work, at most")
SHARE = _potions(
    "potion_share", "Share of the shop price", lowest=0, highest=100, hint="The top of a fraction"
)
SHARES = _potions(
    "potion_shares", "Shares in the shop price", lowest=1, highest=100, hint="The bottom of it"
)
ARTIFACT_COST = _potions(
    "artifact_potion_cost", "An artifact potion", lowest=0, highest=1_000_000, hint="Gil"
)
POTION_DAYS = {
    "basic": _days("basic_potion_days", "Potion, Ether or status cure"),
    "hi": _days("hi_potion_days", "Hi Potion, Hi Ether or Phoenix Down"),
    "super": _days("super_potion_days", "Super Potion or Super Ether"),
    "other": _days("other_potion_days", "Anything else"),
}
_forging = partial(Number, group="Forging")
FORGING = (
    _forging(
        "forge_target", "Forging’s TN", lowest=0, highest=19, hint="Added to the item’s level"
    ),
    _forging(
        "forge_days_per_level", "Forging’s days", lowest=0, highest=30, hint="For each item level"
    ),
    _forging(
        "forge_share",
        "Share of an item’s price",
        lowest=0,
        highest=100,
        hint="The top of a fraction",
    ),
    _forging(
        "forge_shares", "Shares in an item’s price", lowest=1, highest=100, hint="The bottom of it"
    ),
)
"""The rulebook's uses name them."""
NUMBERS = (
    *FORGING,
    *(DEVICE_TARGET, DEVICE_DAYS, CHARGES, ONE_SHOT, RECHARGE, SALVAGE),
    *(SHARE, SHARES, ARTIFACT_COST, *POTION_DAYS.values(), MIXTURE_DAYS),
)


def _potion_kinds(book: Rulebook) -> dict[str, tuple[int, str]]:
    kinds = {key: (days(book), days.label) for key, days in POTION_DAYS.items()}
    return kinds | {"artifact": (kinds["other"][0], f"Artifact, for {ARTIFACT_COST(book)} G")}


def _ask_name(label: str = "What are you making?") -> Question:
    return Question("name", label, "text", remembered=True)


def _item(skill_use: SkillUse, answers: Answers, days: int, note: str = "") -> Item:
    scene = skill_use.scene
    return Item(
        name=words(answers, "name"), note=note, ready_day=scene.day + days, roll=scene.roll_id
    )


def _gain(item: Item, text: str) -> Effect:
    return Effect(text, (Change("items", item.roll, after=asdict(item)),))


def _made(item: Item) -> Effect:
    charges = f", with {item.charges} charges" if item.charges else ""
    return _gain(item, f"{item.name} is ready on day {item.ready_day}{charges}")


def _wasted(item: Item) -> Effect:
    failed = Item(name=item.name, ready_day=item.ready_day, failed=True, roll=item.roll)
    return _gain(failed, f"The work lasts until day {item.ready_day} and comes to nothing")


class Potion(Procedure):
    summary = "Brews a potion, with no check"
    crafts = True
    tested = takes_difficulty = rolls = False

    def ask(self, skill_use: SkillUse) -> list[Question]:
        kinds = tuple(
            (key, f"{name}: {count(days, 'day')}")
            for key, (days, name) in _potion_kinds(skill_use.book).items()
        )
        hint = "An artifact needs none."
        return [
            _ask_name(),
            Question("kind", "Kind", "choice", choices=kinds, default="basic", remembered=True),
            Question(
                "price", "Shop price in gil", lowest=1, required=False, hint=hint, remembered=True
            ),
        ]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        book, kind = skill_use.book, words(answers, "kind")
        if kind not in _potion_kinds(book):
            raise Refused("Choose the kind of potion.", "kind")
        if kind != "artifact" and not whole(answers, "price"):
            raise Refused("Type the potion’s shop price.", "price")
        share = whole(answers, "price") * SHARE(book) // SHARES(book)
        cost = ARTIFACT_COST(book) if kind == "artifact" else share
        days = _potion_kinds(book)[kind][0]
        item = _item(skill_use, answers, days)
        return Plan(subject=item.name, price=cost, days=days, upfront=(pay(cost), _made(item)))


class CraftItem(Procedure):
    summary = "Crafts a device that holds a Tech"
    crafts = True
    takes_difficulty = False

    def ask(self, skill_use: SkillUse) -> list[Question]:
        hint = "The GM sets the level of a special device."
        one_shot = f"One-shot, for {ONE_SHOT(skill_use.book)}% of the cost"
        known = "Highest Tech level you could learn"
        return [
            _ask_name(),
            Question("level", "Tech or spell level", "number", 1, 99, hint=hint, remembered=True),
            Question("learnable", known, "number", 1, 99, remembered=True),
            Question("one_shot", one_shot, "flag", required=False),
        ]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        level, own = whole(answers, "level"), skill_level(skill_use.sheet, skill_use.ref)
        if level > own:
            raise Refused(f"The level cannot pass your {skill_use.skill.name}, SL {own}.", "level")
        if level > whole(answers, "learnable"):
            raise Refused("The level cannot pass the highest that you could learn.", "level")
        book = skill_use.book
        days, cost = DEVICE_DAYS(book) * level, level**2 * TECH_PRICE(book)
        if answers.get("one_shot"):
            cost = cost * ONE_SHOT(book) // 100
            item = _item(skill_use, answers, days, f"Level {level} Tech, one use")
        else:
            item = _item(skill_use, answers, days, f"Level {level} Tech")
            charges, recharge = CHARGES(book), cost * RECHARGE(book) // 100
            item = replace(item, charges=charges, max_charges=charges, recharge_cost=recharge)
        parts = min(skill_use.sheet.parts, cost)
        from_parts = Effect(f"Uses {parts} G of spare parts", (Change("parts", amount=-parts),))
        kept = cost * SALVAGE(book) // 100
        salvage = Effect(f"Keeps {kept} G of spare parts", (Change("parts", amount=kept),))
        return Plan(
            subject=item.name,
            difficulty=Task(key="", name=f"Level {level}", number=DEVICE_TARGET(book) * level),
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
        days = tuple((str(n), count(n, "day")) for n in range(1, MIXTURE_DAYS(skill_use.book) + 1))
        return [
            _ask_name("Mixture or poison"),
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
    UseKind.POTION: Potion(),
}
ACTIVITIES = COMMON_ACTIVITIES | {
    "forge": Activity("Forging", (Ruling.CRAFTING_TIME, Ruling.FORGE_PAYMENT))
}
