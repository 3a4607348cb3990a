"""The ledger: every change to a sheet, in order. Rows are added and never altered."""

from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils.functional import cached_property

from characters.models.character import Character
from characters.models.event import Event
from characters.models.formats import CHANGE
from characters.models.roll import Roll
from characters.models.stored import StoresJson
from rules.engine.changes import Change


class Entry(StoresJson, models.Model):
    READERS = ("changes",)

    class Kind(models.TextChoices):
        BUILD = "build"
        NOTE = "note"
        EDIT = "edit"
        # A roll writes its effects as one RESULT. Stored entries also have the two kinds beside it.
        UPFRONT = "upfront", "A roll’s costs"
        RESULT = "result", "A roll’s result"
        GROWTH = "growth", "A roll’s growth"
        TICK = "tick", "What a status did in a fight"
        REVERSAL = "reversal"

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    character = models.ForeignKey(
        Character, on_delete=models.PROTECT, related_name="entries", db_index=False
    )
    # Shared by the entries of one action, such as a gift, which are undone together.
    event = models.ForeignKey(Event, on_delete=models.PROTECT, related_name="entries")
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="+", db_index=False
    )
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.TextField()
    change_data = models.JSONField()
    lines = models.JSONField()
    roll = models.ForeignKey(Roll, on_delete=models.PROTECT, related_name="entries", null=True)
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")
    # No roll was later when an edit was made. The character's next ends the right to take it back.
    last_roll_id = models.BigIntegerField(default=0)
    # Part of a swap, such as a purchase. Undoing only some of one would make something of nothing.
    exchange = models.BooleanField(default=False)
    # Left out of the timeline, as the outfitting of a new character is.
    quiet = models.BooleanField(default=False)
    day = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["character", "-id"], name="entry_history"),
            models.Index(
                fields=["character", "-id"], condition=models.Q(kind="edit"), name="entry_edits"
            ),
        ]

    def __str__(self) -> str:
        return self.reason

    @cached_property
    def changes(self) -> list[Change]:
        return CHANGE.load_all(self.change_data)
