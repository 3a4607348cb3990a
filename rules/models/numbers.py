"""The value that a rulebook gives each of its system's constants."""

from django.db import models

from rules.models.base import Row, unique_key
from rules.models.rulebook import Rulebook


class Number(Row):
    retire_only = True

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="numbers")
    value = models.IntegerField()

    class Meta(Row.Meta):
        constraints = unique_key("rulebook")

    def __str__(self) -> str:
        return self.key
