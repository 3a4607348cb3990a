"""What each sample character wears, carries and can do. ZODIAC's numbers are as a player typed."""

from dataclasses import dataclass, field, replace
from uuid import uuid4

from rules.engine.actions.action import Action, Does
from rules.engine.actions.repertoire import Repertoire
from rules.engine.gear import weapons
from rules.engine.levels.experience import XP
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item, Sheet, Slot


@dataclass(frozen=True)
class Kit:
    """A name stands for the catalogue's ware or spell."""

    worn: tuple[str | Item, ...] = ()
    bag: dict[str, int] = field(default_factory=dict)
    actions: tuple[str | Action, ...] = ()
    numbers: dict[str, int] = field(default_factory=dict)


def _ffrpg(worn: str, xp: int, bag: dict[str, int], *spells: str) -> Kit:
    return Kit(tuple(worn.split(", ")), bag, spells, {XP: xp})


def _weapon(name: str, formula: str, accuracy: int, power: int, evade: int, speed: int) -> Kit:
    action = Action(name=name, effect=Does.PHYSICAL, formula=formula)
    weapon = Item(name=name, slot=Slot.WEAPON, action=action)
    return Kit(
        (weapon,), numbers={"Accuracy": accuracy, "AP": power, "Evade": evade, "Speed": speed}
    )


def _tech(name: str, effect: Does, formula: str, mp: int, power: int) -> Kit:
    action = Action(name=name, effect=effect, formula=formula, mp=mp)
    return Kit(actions=(action,), numbers={"MAP": power, "Evade": 45, "Speed": 8})


# fmt: off
KITS = {
    "Odile Sparks": _tech("Spark coil", Does.MAGICAL, "3d6 + MAP", 6, 13),
    "Brannock": _weapon("Felling axe", "5*d8 + AP", 15, 14, 40, 8),
    "Wren": _weapon("Boot knife", "5*d4 + AP", 30, 6, 60, 12),
    "Mother Ysolde": _tech("Warm hands", Does.HEAL, "2d8 + MAP", 5, 11),
    "Sir Bob": _weapon("Heirloom sword", "5*d6 + AP", 25, 10, 50, 9),
    "Nyx": _weapon("Stiletto", "5*d4 + AP", 30, 5, 60, 12),
    "Magister Quill": _tech("Red ink", Does.MAGICAL, "3d6 + MAP", 7, 15),
    "Sister Amabel": _tech("Vespers", Does.HEAL, "2d8 + MAP", 5, 10),
    "Fiddlewick": _tech("Sour note", Does.MAGICAL, "2d6 + MAP", 4, 7),
    "Doctor Marrow": _tech("Bitter drops", Does.HEAL, "2d8 + MAP", 5, 15),
    "Big Tansy": _weapon("Tent mallet", "5*d8 + AP", 15, 15, 40, 8),
    "Moth": _weapon("Juggling knives", "5*d4 + AP", 30, 5, 60, 12),
    "Kessa Vane": _ffrpg("Iron Knife, Leather Suit, Cloth Hat", 340, {"Potion": 3, "Antidote": 1}),
    "Gorrum": _ffrpg("Iron Longsword, Iron Mail, Iron Helmet", 310, {"Potion": 2, "Iron Axe": 1}),
    "Pim-Pom": _ffrpg(
        "Ash Rod, Cloth Robe, Cloth Hat", 280, {"Potion": 1, "Tincture": 2},
        "Fire", "Blizzard", "Thunder",
    ),
    "Captain Rusk": _ffrpg("Iron Rifle, Leather Suit", 310, {"Potion": 2, "Tent": 1}),
    "Ilka Marsh": _ffrpg("Iron Claws, Cloth Robe", 220, {"Potion": 2, "Antidote": 3}, "Aero"),
    "Dario Quell": _ffrpg("Iron Rifle, Cloth Robe, Cloth Hat", 180, {"Potion": 2, "Eye Drops": 1}),
    "Tuppence": _ffrpg("Iron Crossbow, Leather Suit", 200, {"Potion": 1, "Tonic": 3}),
    "Sefa Longstride": _ffrpg("Ash Bow, Leather Suit, Cloth Hat", 240, {"Potion": 2, "Tent": 1}),
}
# fmt: on


def with_kit(book: Rulebook, sheet: Sheet, kit: Kit) -> Sheet:
    """It does without whatever a site's admin has renamed."""
    wares = {ware.name: ware for ware in book.wares.values()}
    spells = {spell.name: spell.action for spell in book.spells.values()}
    worn = [each for each in kit.worn if isinstance(each, Item)]
    worn += [ware.item() for name, ware in wares.items() if name in kit.worn]
    items = [replace(item, equipped=True) for item in worn]
    items += [wares[name].item(count) for name, count in kit.bag.items() if name in wares]
    actions = [each for each in kit.actions if isinstance(each, Action)]
    actions += [action for name, action in spells.items() if name in kit.actions]
    return replace(
        sheet,
        items={str(uuid4()): item for item in items},
        actions={str(uuid4()): action for action in actions},
        numbers=kit.numbers,
        xp_unspent=True,
    )


def pins_of(book: Rulebook, sheet: Sheet) -> list[str]:
    """For whoever has a weapon: its attack, each spell and a potion."""
    offers = Repertoire(book, sheet, day=1).offers.values() if weapons(sheet) else ()
    return [each.pin for each in offers if not each.uses_up or each.action.name == "Potion"]
