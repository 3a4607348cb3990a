"""Advantages and disadvantages, and what they change."""

from django.db import models

from rules.engine.formulas import LONGEST_FORMULA
from rules.engine.traits import rows as engine
from rules.engine.traits.rows import Changes
from rules.models.base import NamedRow, Row, between, unique_key
from rules.models.rulebook import Rulebook

EFFECTS = {
    Changes.HP.value: "HP for each level, by an amount",
    Changes.MP.value: "MP for each level, by an amount",
    Changes.GIL.value: "Starting gil and shares, by a percentage",
    Changes.HEALING.value: "HP healing received, by a percentage",
    Changes.MP_RECOVERY.value: "MP recovery received, by a percentage",
    Changes.STATISTIC.value: "A statistic, by a percentage",
    Changes.NO_ATTRIBUTES.value: "A statistic gets nothing from attributes",
    Changes.SKILL_PRICE.value: "The price of a category’s skills, by a percentage",
    Changes.APTITUDE.value: "A category is favoured",
    Changes.NO_APTITUDE.value: "A category, or else the job’s, is not favoured",
    Changes.AMBIDEXTROUS.value: "Counts as Ambidextrous",
    Changes.NO_SLOT.value: "A slot cannot be used",
    Changes.WEAPON_ATTRIBUTE.value: "Weapons use an attribute in place of STR",
    Changes.CRITICALS.value: "Weapons have criticals up to an amount",
    Changes.STATUS.value: "A permanent status",
}


class Trait(NamedRow):
    frozen = engine.Trait
    retire_only = True

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="traits")
    description = models.TextField(blank=True, max_length=1000, help_text="Shown on the sheet.")
    points = models.SmallIntegerField(
        default=0,
        validators=between(-99, 99),
        help_text="Above 0 for an advantage, and below 0 for a disadvantage.",
    )
    prices = models.JSONField(
        "exceptions",
        default=list,
        blank=True,
        help_text="One on each line, such as “Mage: -1” or “Bard: barred”. Name a job, a class of "
        "job, a pick, a picked weapon’s die, or Others. The first that fits counts.",
    )
    picks = models.CharField(
        max_length=20,
        blank=True,
        choices={"categories": "A category of skills", "weapon_classes": "A class of weapon"},
    )
    options = models.JSONField(
        "or one of",
        default=list,
        blank=True,
        help_text="One on each line. One that is a number, such as +2, is also its points.",
    )
    repeatable = models.BooleanField(default=False, help_text="It can be taken once for each pick.")

    class Meta(NamedRow.Meta):
        constraints = unique_key("rulebook")


class TraitEffect(Row):
    frozen = engine.TraitEffect
    parent_field = "trait"
    rulebook_path = "trait__rulebook"

    trait = models.ForeignKey(Trait, models.CASCADE, related_name="effects")
    changes = models.CharField(max_length=30, choices=EFFECTS)
    subject = models.CharField(
        "which",
        max_length=60,
        blank=True,
        help_text="The statistic, category, slot, attribute or status. Empty is the player’s pick.",
    )
    amount = models.CharField(
        max_length=LONGEST_FORMULA,
        blank=True,
        help_text="A number, or a formula of the trait’s Points, such as 5 × Points.",
    )

    class Meta(Row.Meta):
        verbose_name = "effect"
        constraints = unique_key("trait")

    def __str__(self) -> str:
        return f"{EFFECTS.get(self.changes, 'Effect')}{self.subject and ': '}{self.subject}"
