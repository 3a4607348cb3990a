"""The event log: a row for each write to a campaign, with who may know of it."""

from collections.abc import Sequence
from typing import NamedTuple, Self
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from characters.models.character import Character


class Viewer(NamedTuple):
    user_id: int | None
    is_gm: bool = False


PUBLIC = Viewer(None)


class EventQuerySet(models.QuerySet["Event"]):
    def visible_to(self, viewer: Viewer) -> Self:
        if viewer.is_gm:
            return self.filter(models.Q(private=False) | models.Q(actor=viewer.user_id))
        told = models.Q(players=viewer.user_id) if viewer.user_id else models.Q()
        return self.filter(models.Q(everyone=True) | told)


class Event(models.Model):
    class Kind(models.TextChoices):
        ROLL = "roll"
        AMENDMENT = "amendment", "A roll was amended"
        REVEAL = "reveal", "A secret roll was shown to everyone"
        TRIES = "tries", "A daily try was used or returned"
        SHEET = "sheet", "Ledger entries were written"
        REQUEST = "request", "A request was made"
        REQUEST_STEP = "request_step", "A request moved on"
        NUDGE = "nudge", "Those yet to answer a request were reminded"
        POST = "post"
        POST_EDIT = "post_edit", "A post was edited, deleted or restored"
        DAY = "day"
        WRAP_UP = "wrap_up", "An evening was closed with a recap"
        SHOP = "shop", "A shop was opened"
        SHOP_EDIT = "shop_edit", "A shop’s stock changed, or it was closed"
        FIGHT = "fight", "A fight began or ended"
        FIGHT_EDIT = "fight_edit", "Who is in a fight, or what is known of them, changed"
        TURN = "turn", "A fight’s turn or order moved"
        NOTE = "note"
        BESTIARY = "bestiary"
        PREP = "prep", "A prepared scene changed"
        MEMBERS = "members"
        SETTINGS = "settings"
        RULES = "rules"
        WEBHOOK = "webhook"

    # The primary key is the log's order. Its gaps would betray secrets, so it is never shown.
    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    campaign = models.ForeignKey(
        "campaigns.Campaign", on_delete=models.PROTECT, related_name="events", db_index=False
    )
    kind = models.CharField(max_length=20)
    # None for the server's own work, and for an account that has been deleted.
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, related_name="+", null=True, db_index=False
    )
    created_at = models.DateTimeField(default=timezone.now)

    day = models.PositiveIntegerField(default=0)
    # The id of the roll, request, post or note that it is about.
    subject = models.UUIDField(null=True, db_index=True)
    # The character that it is about, if there is just one.
    character = models.ForeignKey(
        Character, models.PROTECT, related_name="+", null=True, db_index=False
    )

    # The timeline's words for it, such as "Round 2", if it is for everyone.
    says = models.TextField(blank=True, default="")

    # GMs know of every event. Unless it is for everyone, only these players do too.
    everyone = models.BooleanField()
    players = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    # The exception: only its actor knows of it, who is then its one player.
    private = models.BooleanField(default=False)
    # Those of its audience whom it waits for, such as the players who are asked to roll.
    called = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    calls: Sequence[int] = ()
    """Their ids, on an event that has just been recorded."""

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["campaign", "-id"], name="event_log"),
            models.Index(fields=["campaign", "day", "-id"], name="event_day"),
            models.Index(
                fields=["campaign", "-id"],
                condition=models.Q(kind="post", everyone=False),
                name="event_whispers",
            ),
        ]

    def __str__(self) -> str:
        return self.kind
