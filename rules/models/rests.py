"""The grades of rest."""

from django.db import models

from rules.engine import rulebook as engine
from rules.engine.sheet import HIGHEST_AMOUNT
from rules.models.base import NamedRow, between, key_field, unique_key
from rules.models.rulebook import Rulebook


class Rest(NamedRow):
    frozen = engine.Rest

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="rests")
    needs = models.CharField(max_length=100, blank=True, help_text="Its time and comforts.")
    share = models.SmallIntegerField(
        "HP and MP back",
        default=100,
        validators=between(0, 100),
        help_text="A percentage of the maximum.",
    )
    fallen_share = models.SmallIntegerField(
        "for the fallen", default=0, validators=between(0, 100), help_text="The same, at 0 HP."
    )
    timer_drop = models.SmallIntegerField(
        "statuses drop by",
        null=True,
        blank=True,
        validators=between(0, 99),
        help_text="Leave it empty to end them all.",
    )
    lasting = models.JSONField(
        "statuses that it spares", default=list, blank=True, help_text="One on each line."
    )
    skill = key_field("lifted by", "A pass gives the next grade, and a Botch the one before.")
    modifier = models.SmallIntegerField(
        "that check’s modifier", default=0, validators=between(-999, 999)
    )
    inn_price = models.IntegerField(
        default=0, validators=between(0, HIGHEST_AMOUNT), help_text="In gil, for each guest."
    )
    shelter = models.CharField(
        max_length=60, blank=True, help_text="An item that gives this rest, and is used up."
    )

    class Meta(NamedRow.Meta):
        verbose_name = "grade of rest"
        verbose_name_plural = "grades of rest"
        constraints = unique_key("rulebook")
