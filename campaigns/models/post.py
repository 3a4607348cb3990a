"""What someone wrote in the timeline."""

from uuid import uuid4

from django.conf import settings
from django.db import models

from characters.models import Character, Event, Roll
from characters.models.formats import POSTED_DICE
from characters.models.picture import picture_field
from characters.models.stored import StoresJson
from rules.engine.dicebox import Total
from rules.engine.names import LONGEST_NAME

STORY = ~models.Q(voice="talk")


class Post(StoresJson, models.Model):
    READERS = ("dice",)

    class Voice(models.TextChoices):
        NARRATION = "narration"
        SPEECH = "speech"
        TALK = "talk", "Table talk"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    campaign = models.ForeignKey("Campaign", on_delete=models.CASCADE, related_name="posts")
    # Its place in the timeline, and who may read it.
    event = models.OneToOneField(Event, on_delete=models.PROTECT, related_name="post")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    voice = models.CharField(max_length=10, choices=Voice)
    # Who speaks. An NPC may be only a name.
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    character = models.ForeignKey(Character, models.PROTECT, related_name="+", null=True)
    # What it replies to.
    roll = models.ForeignKey(Roll, models.PROTECT, related_name="replies", null=True)
    # Whether its author was a GM at the time.
    by_gm = models.BooleanField()
    text = models.TextField(blank=True)
    dice_data = models.JSONField(default=list)
    picture = picture_field()
    edited_at = models.DateTimeField(null=True)
    deleted_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", null=True, db_index=False
    )

    class Meta:
        # The deliveries' indexes are named after "campaigns_post".
        db_table = "campaigns_timeline_post"
        indexes = [models.Index(fields=["campaign", "event"], condition=STORY, name="post_story")]

    def __str__(self) -> str:
        return self.name or self.get_voice_display()

    @property
    def dice(self) -> list[Total]:
        """What its `[[formulas]]` came to, in their order."""
        return POSTED_DICE.load_all(self.dice_data)
