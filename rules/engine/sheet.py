"""Everything written on a character's sheet, frozen. Ratings are derived from it, never stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from rules.engine.actions.action import Action
from rules.engine.monsters.loot import Thing

HIGHEST_LEVEL = 99
HIGHEST_SCORE = 999
HIGHEST_AMOUNT = 999_999_999
HIGHEST_STATUS = 99
"""Of its level, and of its timer."""
LONGEST_NOTE = 500
"""Of an item or an action."""
SHEET_NAMES = {
    "Level": "level",
    "HP": "hp",
    "Max HP": "max_hp",
    "MP": "mp",
    "Max MP": "max_mp",
    "Gil": "gil",
}
"""The fields that a formula can name."""


class Slot(StrEnum):
    WEAPON = "weapon"
    SHIELD = "shield"
    BODY = "body"
    HEAD = "head"
    HANDS = "hands"
    ACCESSORY = "accessory"


@dataclass(frozen=True, kw_only=True)
class Item:
    name: str
    note: str = ""
    quantity: int = 1
    charges: int = 0
    max_charges: int = 0
    recharge_cost: int = 0
    ready_day: int = 0
    """The game day on which the work on it ends."""
    failed: bool = False
    """Work that takes its days and yields nothing."""
    roll: str = ""
    """The id of the roll that made it."""
    slot: Slot | Literal[""] = ""
    equipped: bool = False
    off_hand: bool = False
    """Whether it is the second of two weapons, and so fills the Shield slot."""
    item_class: str = ""
    """A name, such as Polearms. A weapon's is that of a `WeaponClass`."""
    tier: int = 0
    bonuses: Mapping[str, int] = field(default_factory=dict)
    """What it adds to statistics and attributes while it is equipped, by their names."""
    price: int = 0
    """What a shop asks for one."""
    abilities: str = ""
    condition: Literal["", "damaged", "broken"] = ""
    action: Action | None = None
    skill: str = ""
    rating: int = 0
    """A gadget gives its `maker` this rating in that `skill`."""
    maker: str = ""
    """A character's id. Without one a gadget works for whoever holds it."""

    def in_hand(self, day: int) -> bool:
        return self.ready_day <= day and not self.failed

    @property
    def may_be_gear(self) -> bool:
        """Whether nothing tells a last potion from a sword, as for one that was typed in."""
        return self.quantity == 1 and not (self.max_charges or self.roll or self.slot)

    @property
    def plainly_usable(self) -> bool:
        return bool(self.charges) if self.max_charges else not (self.slot or self.may_be_gear)


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """Skills, support skills, jobs, races and categories appear as references, not names."""

    level: int = 1
    attributes: Mapping[str, int] = field(default_factory=dict)
    skills: Mapping[str, int] = field(default_factory=dict)
    """Skill Levels in d12, ratings in FFRPG."""

    tagged: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    support: tuple[str, ...] = ()
    evade_bonus: int = 0
    guard_equipped: bool = True
    starting_mag: int | None = None
    """The MAG that decided the number of Lore tags. A draft has none yet."""
    growth: Mapping[str, int] = field(default_factory=dict)
    level_rolls: Mapping[str, str] = field(default_factory=dict)
    """The skill on which each level's roll was made."""

    job: str = ""
    race: str = ""
    affinities: tuple[str, ...] = ()
    ambidextrous: bool = False
    """That trait, for no points."""
    traits: tuple[str, ...] = ()
    taught: Mapping[str, int] = field(default_factory=dict)
    """The part of each rating that a teacher gave, and that costs no points."""

    stat_points: int = 0
    """Attribute points beyond those that the book gives, whether spent or not."""
    stats_counted: bool = False
    """Whether a ZODIAC draft is held to its stat points even above level 1."""
    bonus_points: Mapping[str, int] = field(default_factory=dict)
    awards: Mapping[str, int] = field(default_factory=dict)
    carried: Mapping[str, int] = field(default_factory=dict)
    """The part of an imported rating that the build does not explain."""
    level_ups: int = 0
    """Levels granted whose choices the player has yet to make."""
    level_dice: Mapping[str, int] = field(default_factory=dict)
    """Every die cast for HP or MP. None is ever removed, so none can be cast again."""
    starting_gil: int | None = None
    """What a draft has been given, while that still follows its level."""
    xp_unspent: bool = False
    """Whether its XP is known to be all unspent, and not a running total."""

    hp: int = 0
    max_hp: int = 0
    mp: int = 0
    max_mp: int = 0
    gil: int = 0
    parts: int = 0
    statuses: Mapping[str, int] = field(default_factory=dict)
    """Each one's level, by its name. 0 is none."""
    timers: Mapping[str, int] = field(default_factory=dict)
    """The rounds or ticks that a status has left. Without one it is unlimited."""
    numbers: Mapping[str, int] = field(default_factory=dict)
    items: Mapping[str, Item] = field(default_factory=dict)
    actions: Mapping[str, Action] = field(default_factory=dict)
    notes: str = ""

    monster: str = ""
    """A monster's type, such as Boss. One has no build, and its statistics are named numbers."""
    category: str = ""
    """What a Killer weapon goes by, such as Beast."""
    abilities: str = ""
    """Those that it has without gear, written like an item's: "Fire Weakness, Ice Ward"."""
    reward_xp: int = 0
    reward_gil: int = 0
    drops: tuple[Thing, ...] = ()
    """What beating a monster may bring. What can be stolen from it is its `items` and `gil`."""
    drop_dice: tuple[int, ...] = ()
    """Cast as it joins a fight, so that they are the same however often that is ended."""

    gadgets: Annotated[Mapping[str, int], Field(exclude=True)] = field(
        default_factory=dict, compare=False
    )
    """The ratings that its items give today, from `with_gadgets`. They are never stored."""

    @cached_property
    def worked_out(self) -> dict[Any, Any]:
        """Room for what is `remembered`. A changed sheet starts afresh."""
        return {}

    @property
    def fallen(self) -> bool:
        return self.max_hp > 0 and self.hp == 0


_SHEET = TypeAdapter(Sheet)
WHOLE: dict[str, TypeAdapter[Any]] = {"items": TypeAdapter(Item), "actions": TypeAdapter(Action)}
"""The fields of a sheet whose entries have fields of their own."""


def whole(field: str, data: Mapping[str, Any]) -> dict[str, Any]:
    """An item or an action as a dumped sheet has it: with each of today's fields, and no other."""
    adapter = WHOLE[field]
    entry: dict[str, Any] = adapter.dump_python(adapter.validate_python(data), mode="json")
    return entry


def load_sheet(data: Mapping[str, Any]) -> Sheet:
    return _SHEET.validate_python(data)


def dump_sheet(sheet: Sheet) -> dict[str, Any]:
    data: dict[str, Any] = _SHEET.dump_python(sheet, mode="json")
    return data
