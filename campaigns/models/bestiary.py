"""The monsters that a campaign's GMs keep."""

from typing import Self
from uuid import uuid4

from django.db import models
from django.utils.functional import cached_property

from characters.models.stored import Format, StoresJson
from rules.addresses import address
from rules.engine.monsters.monster import Monster
from rules.engine.names import alphabetical

MONSTER: Format[Monster] = Format("monster", Monster)


class KeptMonsterQuerySet(models.QuerySet["KeptMonster"]):
    def present(self) -> Self:
        return self.filter(deleted_at=None)

    def readable(self) -> list["KeptMonster"]:
        """By name."""
        found = (each for each in self if not each.unreadable)
        return sorted(found, key=lambda each: alphabetical(each.monster.name))

    def monsters(self) -> list[Monster]:
        return [each.monster for each in self.present().readable()]


class KeptMonster(StoresJson, models.Model):
    READERS = ("monster",)

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    campaign = models.ForeignKey("Campaign", on_delete=models.CASCADE, related_name="bestiary")
    data = models.JSONField()
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = KeptMonsterQuerySet.as_manager()

    def __str__(self) -> str:
        return str(self.unreadable or self.monster.name)

    def get_absolute_url(self) -> str:
        return address("monster", self.campaign_id, self.pk)

    @cached_property
    def monster(self) -> Monster:
        return MONSTER.load(self.data)

    def record(self, monster: Monster) -> None:
        self.monster, self.data = monster, MONSTER.dump(monster, over=self.data)
