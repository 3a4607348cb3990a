"""The books' numeric tables: each skill's own, the general ladder, and d12's cost chart."""

from django.db import models

from rules.engine import rulebook as engine
from rules.models.base import NamedRow, Row, between, unique_key
from rules.models.rulebook import Rulebook
from rules.models.skills import Skill


class Task(NamedRow):
    frozen = engine.Task
    parent_field = "skill"
    rulebook_path = "skill__rulebook"

    skill = models.ForeignKey(Skill, models.CASCADE, related_name="tasks")
    number = models.SmallIntegerField()

    class Meta(NamedRow.Meta):
        verbose_name = "table row"
        constraints = unique_key("skill")


class Band(NamedRow):
    frozen = engine.Band

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="bands")
    number = models.SmallIntegerField()
    lowest = models.SmallIntegerField("lowest TN", null=True, blank=True, validators=between(1, 20))
    highest = models.SmallIntegerField(
        "highest TN", null=True, blank=True, validators=between(1, 20)
    )

    class Meta(NamedRow.Meta):
        verbose_name = "difficulty"
        verbose_name_plural = "difficulties"
        constraints = unique_key("rulebook")


class CostStep(Row):
    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="costs")
    level = models.SmallIntegerField("Skill Level", validators=between(1, 20))
    cost = models.SmallIntegerField(
        validators=between(1, 999), help_text="Skill Points to reach it from the level below."
    )

    class Meta(Row.Meta):
        ordering = ["level"]
        constraints = unique_key("rulebook")

    def __str__(self) -> str:
        return f"SL {self.level}"
