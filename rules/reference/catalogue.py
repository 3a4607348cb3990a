"""The catalogue's lists, in words."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.text import capfirst

from rules.compound import line_of
from rules.engine.actions.action import Does, Targets
from rules.engine.catalogue import Acting, Spell, Ware, WeaponClass
from rules.engine.errors import Refused
from rules.engine.formulas import parse
from rules.engine.names import name_of
from rules.engine.sheet import Slot
from rules.engine.wording import count, dotted, listed
from rules.reference.edition import Edition, current

LISTS = {
    "weapons": "Weapons",
    "armour": "Armour",
    "accessories": "Accessories",
    "items": "Items",
    "spells": "Spells",
    "classes": "Weapon classes",
}
_LIST_OF = {Slot.WEAPON: "weapons", Slot.ACCESSORY: "accessories", "": "items"}
_AMOUNTS = {
    Does.NOTHING: "{}",
    Does.PHYSICAL: "{} physical damage",
    Does.MAGICAL: "{} magical damage",
    Does.HEAL: "Restores {} HP",
    Does.MP: "Restores {} MP",
    Does.REVIVE: "Revives with {} HP",
}
_TARGETS = {Targets.SELF: "On oneself", Targets.GROUP: "A group", Targets.EITHER: "One or a group"}


@dataclass(frozen=True)
class Listing:
    place: str
    """The key of the list that it is in."""
    anchor: str
    name: str
    group: str
    cost: str
    lines: list[str]


def listings(edition: Edition) -> list[Listing]:
    book = edition.book
    wares = sorted(current(book.wares.values()), key=lambda row: (row.tier, row.price))
    spells = sorted(current(book.spells.values()), key=lambda row: row.level)
    return [
        *(_ware(edition, row) for row in wares),
        *map(_spell, spells),
        *(_weapon_class(edition, row) for row in current(book.weapon_classes.values())),
    ]


def _ware(edition: Edition, ware: Ware) -> Listing:
    damage = ""
    if ware.slot == Slot.WEAPON and not ware.formula:
        damage = edition.system.combat.weapon_damage(edition.book, ware.item())
    rarity = [
        f"Tier {ware.tier}" * bool(ware.tier),
        f"Availability {ware.availability}" * bool(ware.availability),
        capfirst(ware.slot) * (ware.slot not in _LIST_OF),
    ]
    does = [
        damage and _AMOUNTS[Does.PHYSICAL].format(_written(damage)),
        *_action(ware),
        f"{ware.mp} MP" * bool(ware.mp),
        line_of(ware.bonuses),
        ware.abilities,
    ]
    return Listing(
        place=_LIST_OF.get(ware.slot, "armour"),
        anchor=f"item-{ware.key}",
        name=ware.name,
        group=capfirst(ware.item_class),
        cost=f"{ware.price:,} G" if ware.price else "Not sold",
        lines=_lines(does, rarity, ware.note.splitlines()),
    )


def _spell(spell: Spell) -> Listing:
    level = f"Level {spell.level}" * bool(spell.level)
    lines = _lines(_action(spell), [level, *spell.note.splitlines()])
    anchor = f"spell-{spell.key}"
    return Listing("spells", anchor, spell.name, capfirst(spell.school), f"{spell.mp} MP", lines)


def _weapon_class(edition: Edition, row: WeaponClass) -> Listing:
    facts = [name_of(edition.book.skills, row.skill), row.attribute, f"d{row.die}", row.abilities]
    scales = f"Scale by tier: {line_of(row.scales)}" * bool(row.scales)
    lines = _lines(facts, [scales], row.note.splitlines())
    return Listing("classes", f"class-{row.key}", row.name, "", count(row.hands, "hand"), lines)


def _action(row: Acting) -> list[str]:
    return [
        row.formula and _AMOUNTS[row.effect].format(_written(row.formula)),
        row.element,
        f"Gives {listed(row.statuses)}" if row.statuses else "",
        f"Cures {listed(row.cures)}" if row.cures else "",
        _TARGETS.get(row.targets, ""),
        row.roll and f"Check: {row.roll}",
        f"CT {row.ct}" * bool(row.ct),
    ]


def _written(formula: str) -> str:
    try:
        return str(parse(formula))
    except Refused:
        return formula


def _lines(*lines: Iterable[str]) -> list[str]:
    return [text for line in lines if (text := dotted(*line))]
