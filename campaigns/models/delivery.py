"""The webhook's outbox: what is yet to be posted, and how the sending stands."""

from datetime import datetime
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone


class Delivery(models.Model):
    """Something to say in Discord. It is worded when its turn comes, and deleted once sent."""

    class Topic(models.TextChoices):
        TEST = "test", "Test message"
        ROLL = "roll"
        REQUEST = "request"
        SUMMARY = "summary", "Contest’s result"
        POST = "post", "Timeline post"
        CALL = "call", "Mention"
        FIGHT = "fight", "Moment of a fight"

    campaign = models.ForeignKey("Campaign", on_delete=models.CASCADE, related_name="deliveries")
    topic = models.CharField(max_length=10, choices=Topic, default=Topic.TEST)
    # The id of the roll, request or post, or of a fight's event. A test has one of its own.
    subject = models.UUIDField(default=uuid4)
    # Those whom it calls are mentioned.
    event = models.ForeignKey("characters.Event", models.CASCADE, null=True, related_name="+")
    # It only brings an earlier message up to date.
    edit = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    # Why it was set aside. Empty while it waits its turn.
    refusal = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.get_topic_display()}{', edited' if self.edit else ''}"


class DiscordMessage(models.Model):
    """A message that Discord took, remembered so that it can be edited."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="discord_messages")
    # The webhook and the thread that it went to.
    place = models.CharField(max_length=41)
    topic = models.CharField(max_length=10, choices=Delivery.Topic)
    subject = models.UUIDField()
    # Empty once it has been deleted in Discord.
    discord_id = models.CharField(max_length=20, blank=True)
    # Of its text, so that an edit which would change nothing is not sent.
    digest = models.CharField(max_length=64)
    mentions = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["subject", "topic", "place", "campaign"], name="one_discord_message"
            )
        ]

    def __str__(self) -> str:
        return self.get_topic_display()


class Outbox(models.Model):
    campaign = models.OneToOneField("Campaign", models.CASCADE, primary_key=True)
    # Where a GM found the site. The sender has no request to learn that from.
    site = models.TextField(blank=True)
    # Whether the timeline's open posts go too.
    with_posts = models.BooleanField(default=False)
    sent_at = models.DateTimeField(null=True)

    claim = models.UUIDField(null=True)
    # The end of a sender's claim, or of Discord's limit on this webhook.
    held_until = models.DateTimeField(default=timezone.now)
    # The end of Discord's limit on the whole server, which holds every outbox.
    all_held_until = models.DateTimeField(null=True)

    trouble = models.TextField(blank=True)
    failures = models.PositiveIntegerField(default=0)
    # Unlike a hold, this is a wait that a GM may cut short.
    retry_at = models.DateTimeField(default=timezone.now)
    stopped = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.trouble or "Outbox"

    @property
    def origin(self) -> str:
        return settings.PUBLIC_URL or self.site

    @property
    def next_try(self) -> datetime:
        return max(self.held_until, self.retry_at)

    def forget_trouble(self) -> None:
        self.trouble, self.failures, self.stopped = "", 0, False
        self.retry_at = timezone.now()
