"""An uploaded picture, kept in the database so that a backup is one file."""

import uuid

from django.db import models


class Picture(models.Model):
    """Never edited, so its id names its content.

    What it belongs to points at it with a `picture_field`, and serves it under its own address.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    webp = models.BinaryField()

    def __str__(self) -> str:
        return str(self.pk)


def picture_field() -> "models.OneToOneField[Picture | None, Picture | None]":
    return models.OneToOneField(
        Picture, models.PROTECT, related_name="+", null=True, editable=False
    )
