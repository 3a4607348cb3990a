"""The catalogue: items, spells and classes of weapon. Sheets hold copies of the first two."""

from django.db import models

from rules.engine import catalogue as engine
from rules.engine.actions.action import Does, Targets
from rules.engine.formulas import LONGEST_FORMULA
from rules.engine.sheet import HIGHEST_AMOUNT, LONGEST_NOTE, Slot
from rules.models.base import NamedRow, between, key_field, unique_key
from rules.models.rulebook import Rulebook
from rules.models.skills import formula_column

HIGHEST_TIER = 10
SLOTS = {slot.value: slot.value.capitalize() for slot in Slot}
TARGETS = {
    Targets.ONE.value: "One",
    Targets.GROUP.value: "A group",
    Targets.EITHER.value: "One or a group",
    Targets.SELF.value: "Oneself",
}
EFFECTS = {
    Does.PHYSICAL.value: "Physical damage",
    Does.MAGICAL.value: "Magical damage",
    Does.HEAL.value: "Restores HP",
    Does.MP.value: "Restores MP",
    Does.REVIVE.value: "Revives",
}


class WeaponClass(NamedRow):
    frozen = engine.WeaponClass
    retire_only = True

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="weapon_classes")
    skill = key_field(help_text="The skill that such a weapon is wielded with.")
    hands = models.SmallIntegerField(default=1, validators=between(1, 2))
    die = models.SmallIntegerField(
        default=6, validators=between(2, 100), help_text="The sides of its damage dice."
    )
    attribute = models.CharField(
        max_length=LONGEST_FORMULA,
        default="STR",
        help_text="What its damage grows with: a formula, such as STR or max(STR, AGI).",
    )
    scales = models.JSONField(
        default=list,
        blank=True,
        help_text="What the attribute is multiplied by at each tier from 1, such as 2, 3, 5.",
    )
    abilities = models.CharField(
        max_length=LONGEST_NOTE, blank=True, help_text="Those of every such weapon: Ranged, Paired."
    )
    note = models.TextField(blank=True, max_length=LONGEST_NOTE)

    class Meta(NamedRow.Meta):
        verbose_name_plural = "weapon classes"
        constraints = unique_key("rulebook")


class Acting(NamedRow):
    retire_only = True

    mp = models.SmallIntegerField("MP cost", default=0, validators=between(0, 9999))
    ct = models.SmallIntegerField(
        "Charge Time", default=0, validators=between(0, 999), help_text="0 unless it is Slow."
    )
    # Django's models have a method called check.
    roll = formula_column(
        "check", "A skill’s name, or a formula such as M.ACC. Without one it always works."
    )
    targets = models.CharField(max_length=10, default=Targets.ONE.value, choices=TARGETS)
    effect = models.CharField(max_length=10, blank=True, choices=EFFECTS)
    formula = formula_column("formula", "How much, such as 50 or 4 × MAG + d8.")
    element = models.CharField(max_length=30, blank=True)
    statuses = models.JSONField(
        default=list, blank=True, help_text="Those that it gives, with any timer: Blind 4, Poison."
    )
    cures = models.JSONField(default=list, blank=True, help_text="The statuses that it ends.")
    note = models.TextField(blank=True, max_length=LONGEST_NOTE)

    class Meta(NamedRow.Meta):
        abstract = True


class Ware(Acting):
    frozen = engine.Ware

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="wares")
    item_class = models.CharField(
        "class",
        max_length=60,
        blank=True,
        help_text="Such as Helmets. A weapon takes its skill, hands and damage from its class.",
    )
    slot = models.CharField(
        max_length=10, blank=True, choices=SLOTS, help_text="Where it is equipped, if anywhere."
    )
    tier = models.SmallIntegerField(default=0, validators=between(0, HIGHEST_TIER))
    price = models.IntegerField(
        default=0, validators=between(0, HIGHEST_AMOUNT), help_text="0 if no shop sells it."
    )
    availability = models.SmallIntegerField(
        default=0, validators=between(0, 100), help_text="Up to 100. Higher is commoner."
    )
    bonuses = models.JSONField(
        default=dict, blank=True, help_text="While it is equipped, such as +5 ARM, +1 AGI."
    )
    abilities = models.CharField(
        max_length=300, blank=True, help_text="Those that the rulebook lists apply themselves."
    )

    class Meta(NamedRow.Meta):
        verbose_name = "item"
        constraints = unique_key("rulebook")


class Spell(Acting):
    frozen = engine.Spell

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="spells")
    school = models.CharField(max_length=60, blank=True)
    level = models.SmallIntegerField(default=0, validators=between(0, 99))

    class Meta(NamedRow.Meta):
        constraints = unique_key("rulebook")
