"""Advantages and disadvantages, and what they change."""

from django.db import models

from rules.engine.traits import rows as engine
from rules.models.alterations import EffectRow
from rules.models.base import NamedRow, between, unique_key
from rules.models.rulebook import Rulebook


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


class TraitEffect(EffectRow):
    parent_field = "trait"
    rulebook_path = "trait__rulebook"

    trait = models.ForeignKey(Trait, models.CASCADE, related_name="effects")

    class Meta(EffectRow.Meta):
        verbose_name = "effect"
        constraints = unique_key("trait")
