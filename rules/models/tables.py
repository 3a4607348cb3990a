"""The tables that a use's questions pick from."""

from django.db import models

from rules.engine import rulebook as engine
from rules.models.base import NamedRow, unique_key
from rules.models.rulebook import Rulebook


class ChoiceTable(NamedRow):
    frozen = engine.ChoiceTable
    retire_only = True

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="tables")

    class Meta(NamedRow.Meta):
        verbose_name = "choice table"
        constraints = unique_key("rulebook")


class Choice(NamedRow):
    frozen = engine.Choice
    parent_field = "table"
    rulebook_path = "table__rulebook"

    table = models.ForeignKey(ChoiceTable, models.CASCADE, related_name="choices")
    values = models.CharField("columns", max_length=300, blank=True)

    class Meta(NamedRow.Meta):
        constraints = unique_key("table")
