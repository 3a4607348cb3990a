"""Boogey's and Frogg's support skills, and the bonuses that they give."""

from django.db import models

from rules.engine import rulebook as engine
from rules.engine.rulebook import BonusKind
from rules.models.base import NamedRow, Row, between, key_field, unique_key
from rules.models.rulebook import Rulebook


class Support(NamedRow):
    frozen = engine.Support
    retire_only = True

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="supports")
    description = models.TextField(
        blank=True, max_length=1000, help_text="What it gives, as players will read it."
    )
    specialised = models.BooleanField(
        default=False, help_text="Each pick names something, as Natural Resistance its element."
    )
    samples = models.JSONField(
        default=list, blank=True, help_text="One on each line. Players may also type their own."
    )

    class Meta(NamedRow.Meta):
        verbose_name = "support skill"
        constraints = unique_key("rulebook")


class Bonus(Row):
    frozen = engine.Bonus
    parent_field = "support"
    rulebook_path = "support__rulebook"

    support = models.ForeignKey(Support, models.CASCADE, related_name="bonuses")
    kind = models.CharField(max_length=30, default=BonusKind.POINTS.value)
    skill = key_field("to one skill")
    attribute = key_field("or a stat's skills", "Lore skills included.")
    unchosen = models.BooleanField(
        "or the unchosen skills", default=False, help_text="Those neither Tagged nor Secondary."
    )
    amount = models.SmallIntegerField(
        default=0,
        validators=between(-100, 100),
        help_text="Added to the percentage. For a half cost, added to the die instead.",
    )
    stat = key_field("plus 1 for the stat", "For a bonus that grows, such as STR/15.")
    per = models.SmallIntegerField(
        "in steps of", default=15, validators=between(1, 999), help_text="The 15 in STR/15."
    )
    during = key_field("only during", "Limits it to one kind of use.")

    class Meta(Row.Meta):
        verbose_name_plural = "bonuses"
        constraints = unique_key("support")

    def __str__(self) -> str:
        target = self.skill.replace("-", " ").title() or f"{self.attribute or 'Unchosen'} skills"
        return f"{target} ({self.during.replace('_', ' ')})" if self.during else target
