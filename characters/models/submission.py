"""A form that has been acted on, kept so that a repeat of it gets the same answer."""

from django.db import models


class Submission(models.Model):
    key = models.CharField(primary_key=True, max_length=64)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    url = models.TextField()
    # Pairs of a level and a text.
    messages = models.JSONField(default=list)
    # The account that the form signed in, and the hash of the password that it then had.
    account = models.BigIntegerField(null=True)
    account_hash = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.key
