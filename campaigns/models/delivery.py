"""The webhook's outbox: what is yet to be posted, and how the sending stands."""

from datetime import datetime

from django.conf import settings
from django.db import models
from django.utils import timezone


class Delivery(models.Model):
    """An open roll, an open request or, with neither, a test. It is deleted once sent."""

    campaign = models.ForeignKey("Campaign", on_delete=models.CASCADE, related_name="deliveries")
    roll = models.ForeignKey("characters.Roll", models.CASCADE, null=True, related_name="+")
    request = models.ForeignKey("Request", models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    # Why it was set aside. Empty while it waits its turn.
    refusal = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.roll or self.request or "Test message")


class Outbox(models.Model):
    campaign = models.OneToOneField("Campaign", models.CASCADE, primary_key=True)
    # Where a GM found the site. The sender has no request to learn that from.
    site = models.TextField(blank=True)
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
