"""The formulas for HP, MP, starting gil and XP."""

from django.db import models

from rules.engine.formulas import LONGEST_FORMULA
from rules.engine.levels import rows as engine
from rules.engine.sheet import HIGHEST_LEVEL
from rules.models.base import Row, between, unique_key
from rules.models.rulebook import Rulebook

GIVES = {gives.value: label for gives, label in engine.LABELS.items()}


class LevelFormula(Row):
    frozen = engine.LevelFormula

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="level_formulas")
    gives = models.CharField(max_length=20, choices=GIVES)
    from_level = models.SmallIntegerField(
        default=1,
        validators=between(1, HIGHEST_LEVEL),
        help_text="It holds until another of its kind takes over at a higher level.",
    )
    formula = models.CharField(
        max_length=LONGEST_FORMULA,
        help_text="Such as d8 + VIT / 2. For a gain, Level is the new one. Gear does not count.",
    )

    class Meta(Row.Meta):
        constraints = unique_key("rulebook")

    def __str__(self) -> str:
        return f"{GIVES.get(self.gives, 'Formula')}, from level {self.from_level}"
