"""The value that a rulebook gives each of its system's constants."""

from django.core.exceptions import ValidationError
from django.db import models

from rules.engine.systems import SYSTEMS
from rules.models.base import Row, unique_key
from rules.models.rulebook import Rulebook


class Number(Row):
    retire_only = True

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="numbers")
    value = models.IntegerField()

    class Meta(Row.Meta):
        constraints = unique_key("rulebook")

    def __str__(self) -> str:
        declared = (each for system in SYSTEMS.values() for each in system.numbers)
        return next((each.label for each in declared if each.key == self.key), self.key)

    def clean(self) -> None:
        for declared in SYSTEMS[self.rulebook.system].numbers:
            if declared.key == self.key and (objection := declared.out_of_bounds(self.value)):
                raise ValidationError({"value": objection})
