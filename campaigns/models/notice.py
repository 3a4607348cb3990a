"""Phone notices: the site's key, the devices that asked for them, and what is yet to be sent."""

from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone


class PushKey(models.Model):
    """The site's one VAPID key. In the database, so that servers share it and backups hold it."""

    private_pem = models.TextField()
    public_pem = models.TextField()
    # The public key as a browser takes it.
    for_browsers = models.TextField()

    def __str__(self) -> str:
        return "The key that signs phone notices"


class Device(models.Model):
    """A browser's push subscription, and how the sending to it stands."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=40)
    endpoint = models.TextField(unique=True)
    p256dh = models.TextField()
    auth = models.TextField()
    # A digest of the account's password hash. A new password signs devices out, so it ends them.
    password_stamp = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)

    sent_at = models.DateTimeField(null=True)
    # The end of a sender's claim, or of the wait before another try.
    held_until = models.DateTimeField(default=timezone.now)
    trouble = models.TextField(blank=True)
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name


class Notice(models.Model):
    """An event to tell a device of or, with none, a test. It is deleted once sent."""

    # No constraint, or a device that is removed during someone's write would make that write fail.
    device = models.ForeignKey(Device, models.CASCADE, related_name="notices", db_constraint=False)
    event = models.ForeignKey("characters.Event", models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.event or "test")
