"""How a monster's values are worked out."""

from django.db import models

from rules.engine.formulas import LONGEST_FORMULA
from rules.engine.monsters import rows as engine
from rules.models.base import NamedRow, key_field, unique_key
from rules.models.rulebook import Rulebook


class MonsterValue(NamedRow):
    frozen = engine.MonsterValue
    retire_only = True

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="monster_values")
    formula = models.CharField(
        max_length=LONGEST_FORMULA,
        blank=True,
        help_text="Such as Level + 2 × AGI. Without a formula or a table, it is typed in.",
    )
    table = key_field("picked from", "A formula can then name its columns, as in “Type XP”.")

    class Meta(NamedRow.Meta):
        constraints = unique_key("rulebook")
