"""The scenes that a GM has prepared, and their beats. Only GMs know of either."""

from typing import Any
from uuid import uuid4

from django.db import models
from django.utils.functional import cached_property

from campaigns.models.plans import PLANS
from characters.models.picture import picture_field
from characters.models.stored import StoresJson, reading
from rules.addresses import address
from rules.engine.names import LONGEST_NAME


class Prepared(models.Model):
    """What scenes and beats share, so that one service orders, deletes or restores either."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    notes = models.TextField(blank=True)
    picture = picture_field()
    position = models.PositiveIntegerField(default=0)
    # Goes up with each edit, so that a form can say which text it started from.
    edits = models.PositiveIntegerField(default=0)
    deleted_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name


class PreparedScene(Prepared):
    campaign = models.ForeignKey("Campaign", on_delete=models.CASCADE, related_name="scenes")
    on_table = models.BooleanField(default=False)

    class Meta(Prepared.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(on_table=True), name="one_scene_on_table"
            )
        ]

    def get_absolute_url(self) -> str:
        return address("scene", self.campaign_id, self.pk)

    @property
    def cover_url(self) -> str:
        if self.picture_id is None:
            return ""
        return address("prep_picture", self.campaign_id, self.picture_id)


class Beat(StoresJson, Prepared):
    READERS = ("plan",)

    scene = models.ForeignKey(PreparedScene, on_delete=models.CASCADE, related_name="beats")
    kind = models.CharField(max_length=20)
    plan_data = models.JSONField()
    # How often. The form that fires it carries this, so that a second or stale press does nothing.
    fired = models.PositiveIntegerField(default=0)
    # The ids of what its last firing made: a post, a request, rolls, a fight, a shop or an entry.
    made = models.JSONField(default=list)

    def get_absolute_url(self) -> str:
        return address("beat", self.scene.campaign_id, self.pk)

    @cached_property
    def plan(self) -> Any:
        with reading("beat"):
            return PLANS[self.kind].load(self.plan_data)
