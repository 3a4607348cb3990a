"""A rulebook's catalogue: items, spells and classes of weapon."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Literal

from rules.engine.actions.action import Action, Does, Targets
from rules.engine.row import Row
from rules.engine.sheet import Item, Slot


@dataclass(frozen=True, kw_only=True)
class WeaponClass(Row):
    skill: str = ""
    """A skill's key."""
    die: int = 6
    attribute: str = "STR"
    """A formula, such as max(STR, AGI)."""
    scales: tuple[int, ...] = ()
    """What the attribute is multiplied by, from tier 1 upwards."""
    hands: int = 1
    abilities: str = ""
    """Those that each weapon of it has."""
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Acting(Row):
    """A row with the fields of an `Action`."""

    mp: int = 0
    ct: int = 0
    roll: str = ""
    """The action's `check`, which no column of Django's can be called."""
    targets: Targets = Targets.ONE
    effect: Does = Does.NOTHING
    formula: str = ""
    element: str = ""
    statuses: tuple[str, ...] = ()
    cures: tuple[str, ...] = ()
    note: str = ""

    @property
    def action(self) -> Action:
        shared = {each.name for each in fields(Acting)} - {"key", "retired", "roll"}
        return Action(check=self.roll, **{name: getattr(self, name) for name in shared})


@dataclass(frozen=True, kw_only=True)
class Spell(Acting):
    school: str = ""
    level: int = 0


@dataclass(frozen=True, kw_only=True)
class Ware(Acting):
    """An item as the catalogue lists it. A sheet holds a copy, which no later edit alters."""

    item_class: str = ""
    slot: Slot | Literal[""] = ""
    tier: int = 0
    price: int = 0
    """0 for one that no shop sells."""
    availability: int = 0
    bonuses: Mapping[str, int] = field(default_factory=dict)
    abilities: str = ""

    def item(self, quantity: int = 1) -> Item:
        acts = self.formula or self.statuses or self.cures or self.element or self.ct
        return Item(
            name=self.name,
            note=self.note,
            quantity=quantity,
            slot=self.slot,
            item_class=self.item_class,
            tier=self.tier,
            bonuses=dict(self.bonuses),
            price=self.price,
            abilities=self.abilities,
            action=self.action if acts else None,
        )
