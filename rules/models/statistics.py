"""The attributes that a rulebook adds, and the statistics that it derives."""

from django.db import models

from rules.engine import rulebook as engine
from rules.engine.formulas import LONGEST_FORMULA
from rules.models.base import NamedRow, between, unique_key
from rules.models.rulebook import Rulebook


class Attribute(NamedRow):
    frozen = engine.Attribute
    retire_only = True

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="attributes")
    start = models.SmallIntegerField(
        "starts at",
        default=1,
        validators=between(1, 99),
        help_text="What every character has, for no points.",
    )

    class Meta(NamedRow.Meta):
        constraints = unique_key("rulebook")


class Statistic(NamedRow):
    frozen = engine.Statistic
    retire_only = True

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="statistics")
    description = models.TextField(blank=True, max_length=1000)
    formula = models.CharField(
        max_length=LONGEST_FORMULA,
        blank=True,
        help_text="Such as AGI + SPD. Leave it empty for a value that players type in.",
    )
    aliases = models.JSONField(
        default=list,
        blank=True,
        help_text="What else a player’s number or an item’s bonus may call it. One on each line.",
    )

    class Meta(NamedRow.Meta):
        constraints = unique_key("rulebook")
