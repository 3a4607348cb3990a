"""A rulebook: the owner of a set of rule rows, and the version that tells when any changed."""

import uuid
from typing import Any, Self

from django.db import models
from simple_history.models import HistoricalRecords

from rules.engine.systems import SYSTEMS


class RulebookQuerySet(models.QuerySet["Rulebook"]):
    def shipped(self) -> Self:
        order = [models.When(system=name, then=i) for i, name in enumerate(SYSTEMS)]
        return self.filter(shipped=True).order_by(models.Case(*order))

    def update(self, **kwargs: Any) -> int:
        return super().update(**{"version": uuid.uuid4(), **kwargs})


class Rulebook(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    system = models.CharField(max_length=30, editable=False)
    name = models.CharField(max_length=120)
    shipped = models.BooleanField(default=False, editable=False)
    # Random, because a counter would repeat after a rollback or a restore, and hit a stale cache.
    version = models.UUIDField(default=uuid.uuid4, editable=False)
    last_shipped = models.JSONField(default=dict, editable=False)

    history = HistoricalRecords(excluded_fields=["version", "last_shipped"])
    objects = RulebookQuerySet.as_manager()

    class Meta:
        ordering = ["-shipped", "name"]
        constraints = [
            models.UniqueConstraint(
                fields=["system"],
                condition=models.Q(shipped=True),
                name="one_shipped_rulebook_per_system",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, **kwargs: Any) -> None:
        self.version = uuid.uuid4()
        if kwargs.get("update_fields"):
            kwargs["update_fields"] = {*kwargs["update_fields"], "version"}
        super().save(**kwargs)

    def lock(self) -> "Rulebook":
        """Waits for any edit that is under way, and returns the rulebook as it then stands."""
        return Rulebook.objects.select_for_update(no_key=True).get(pk=self.pk)

    def renew_version(self) -> None:
        self.version = uuid.uuid4()
        Rulebook.objects.filter(pk=self.pk).update(version=self.version)
