"""Who has a campaign open, as each server process last reported."""

from django.db import models


class Presence(models.Model):
    worker = models.UUIDField(db_index=True)
    # Not foreign keys: a row is gone within a minute, and must not hold up a deletion.
    campaign_id = models.UUIDField(db_index=True)
    user_id = models.BigIntegerField()
    # Its worker keeps moving this on, so the rows of one that has crashed lapse.
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"User {self.user_id}"
