"""The kinds of file, and what GMs call their columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.models import Skill, Spell, Task, Ware, WeaponClass


@dataclass(frozen=True)
class Kind:
    label: str
    model: Any
    other_names: Mapping[str, tuple[str, ...]]
    """The headings that mean a column, besides its field's name and its label."""
    required: tuple[str, ...] = ("name",)
    parts: Mapping[str, str] = field(default_factory=dict)
    """The columns that fields are worked out from, with their labels. No export has them."""

    @property
    def keeps_all(self) -> bool:
        """Whether what is not understood goes into a row's note."""
        return self.model in (Ware, Spell)


_DAMAGE = {
    "scale": "Scale",
    "attribute": "Attribute",
    "mag_scale": "Scale of MAG",
    "dice": "Dice",
}
_ACTING = {
    "targets": ("target",),
    "formula": ("damage",),
    "ct": ("ct",),
    "statuses": ("status", "statuses named"),
    "note": ("notes", "description"),
    "scale": ("damage scale", "ds"),
    "attribute": ("stat",),
    "dice": ("die", "damage dice"),
}
KINDS = {
    "skills": Kind("Skills", Skill, {"name": ("skill", "skill name"), "attribute": ("stat",)}),
    "tables": Kind(
        "Tables",
        Task,
        {
            "number": ("modifier", "difficulty", "tn", "cm", "task number"),
            "skill": ("skill name",),
            "name": ("task name",),
        },
        required=("skill", "name", "number"),
    ),
    "spells": Kind(
        "Spells",
        Spell,
        _ACTING | {"name": ("spell", "spell name"), "level": ("spell level",), "mp": ("cost",)},
        parts=_DAMAGE | {"type": "Type, such as Elemental (Fire)"},
    ),
    "items": Kind(
        "Items",
        Ware,
        _ACTING
        | {
            "name": ("item", "item name", "weapon"),
            "item_class": ("type", "category"),
            "tier": ("level",),
            "price": ("cost", "gil"),
            "availability": ("avail",),
            "abilities": ("ability", "equipment abilities"),
            "lot": ("units per cost", "units"),
            "weapon_skill": ("skill",),
        },
        parts=_DAMAGE | {"lot": "How many the price buys", "weapon_skill": "Weapon skill"},
    ),
    "weapon-classes": Kind("Weapon classes", WeaponClass, {"name": ("class", "weapon class")}),
}
"""A header that fits two of them as well is taken for the first."""
