"""Statuses and abilities, and the effects that they and traits have."""

from django.db import models

from rules.engine.alterations import rows as engine
from rules.engine.alterations.changes import Changes
from rules.engine.formulas import LONGEST_FORMULA
from rules.engine.sheet import HIGHEST_STATUS
from rules.models.base import NamedRow, Row, between, unique_key
from rules.models.rulebook import Rulebook


def effect_choices() -> dict[str, str]:
    """A function, so that a new kind of effect needs no migration."""
    return {each.value: each.worded() for each in Changes}


class EffectRow(Row):
    frozen = engine.EffectRow

    changes = models.CharField(max_length=30, choices=effect_choices)
    subject = models.CharField(
        "which",
        max_length=60,
        blank=True,
        help_text="What it is about, by name. Empty is the pick or, with no pick, everything.",
    )
    amount = models.CharField(
        max_length=LONGEST_FORMULA,
        blank=True,
        help_text="A number or a formula. Points are a trait’s points, or a status’s level.",
    )

    class Meta(Row.Meta):
        abstract = True

    def __str__(self) -> str:
        if self.changes not in set(Changes):
            return "Effect"
        return Changes(self.changes).worded(self.subject, self.amount)


class Status(NamedRow):
    frozen = engine.Status

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="statuses")
    description = models.TextField(
        "reminder",
        blank=True,
        max_length=1000,
        help_text="What its effects do not cover. It is shown on the turn of whoever has it.",
    )
    kind = models.CharField(
        max_length=60, blank=True, help_text="Such as Toxin. A cure or an immunity can name it."
    )
    nature = models.CharField(
        max_length=10,
        blank=True,
        choices={"harmful": "Harmful", "helpful": "Helpful"},
        help_text="A cure or an immunity can name this too.",
    )
    timer = models.SmallIntegerField(
        null=True,
        blank=True,
        validators=between(1, HIGHEST_STATUS),
        help_text="The one that it has if its cause sets none. Empty is unlimited.",
    )
    instant = models.BooleanField(default=False, help_text="It does its work, and is not kept.")
    stubborn = models.BooleanField(
        default=False, help_text="Only a cure that has its very name lifts it."
    )
    outlasts_falling = models.BooleanField(default=False, help_text="It stays at 0 HP.")

    class Meta(NamedRow.Meta):
        verbose_name_plural = "statuses"
        constraints = unique_key("rulebook")


class StatusEffect(EffectRow):
    parent_field = "status"
    rulebook_path = "status__rulebook"

    status = models.ForeignKey(Status, models.CASCADE, related_name="effects")

    class Meta(EffectRow.Meta):
        verbose_name = "effect"
        constraints = unique_key("status")


class Ability(NamedRow):
    frozen = engine.Ability

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="abilities")
    description = models.TextField(
        blank=True, max_length=1000, help_text="What its effects do not cover."
    )
    aliases = models.JSONField(
        "also called", default=list, blank=True, help_text="One on each line."
    )

    class Meta(NamedRow.Meta):
        verbose_name_plural = "abilities"
        constraints = unique_key("rulebook")


class AbilityEffect(EffectRow):
    parent_field = "ability"
    rulebook_path = "ability__rulebook"

    ability = models.ForeignKey(Ability, models.CASCADE, related_name="effects")

    class Meta(EffectRow.Meta):
        verbose_name = "effect"
        constraints = unique_key("ability")
