"""A campaign's notes, in Markdown, and their pictures."""

import uuid
from typing import Self

from django.conf import settings
from django.db import models

from characters.models import Event, Picture, Viewer
from rules.addresses import address
from rules.engine.names import LONGEST_NAME

LONGEST_NOTE = 50_000


class NoteQuerySet(models.QuerySet["Note"]):
    def visible_to(self, viewer: Viewer) -> Self:
        """A deleted note is left to those who could bring it back."""
        own = models.Q(author=viewer.user_id)
        if viewer.is_gm:
            return self.filter(own | ~models.Q(audience=Note.Audience.AUTHOR))
        shared = models.Q(audience=Note.Audience.EVERYONE, deleted_at=None)
        return self.filter(shared | (own & ~models.Q(audience=Note.Audience.GMS)))


class Note(models.Model):
    class Audience(models.TextChoices):
        """From the widest to the narrowest."""

        EVERYONE = "everyone", "Everyone"
        GMS = "gms", "Only GMs"
        AUTHOR = "author", "Only me"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey("Campaign", on_delete=models.CASCADE, related_name="notes")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="+")
    title = models.CharField(max_length=LONGEST_NAME)
    body = models.TextField(blank=True)
    # The title and the text without case or accents, which the two databases would treat unalike.
    searched = models.TextField(default="")
    audience = models.CharField(max_length=10, choices=Audience)
    pinned = models.BooleanField(default=False)
    # For a recap, the last event that it covers.
    recap_to = models.ForeignKey(Event, models.PROTECT, related_name="+", null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = NoteQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return address("note", self.campaign_id, self.pk)


class NotePicture(models.Model):
    note = models.ForeignKey(Note, models.CASCADE, related_name="pictures")
    picture = models.OneToOneField(Picture, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.picture_id)
