"""Users, the link that makes the first admin, and the tallies behind the site's limits."""

import secrets
import unicodedata
from collections.abc import Collection
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models

NAME_TAKEN = "That name is taken. Choose another."


def username_key(username: str) -> str:
    """A name without its case, since phones capitalise. SQLite itself folds only A to Z."""
    return unicodedata.normalize("NFKC", username).casefold()


class UserManager(auth.UserManager["User"]):
    def named(self, username: str) -> models.QuerySet["User"]:
        return self.filter(username_key=username_key(username))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(auth.AbstractUser):
    username_key = models.TextField(unique=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    REQUIRED_FIELDS: ClassVar[list[str]] = []

    def save(self, **kwargs: Any) -> None:
        self.username_key = username_key(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "username_key"}
        super().save(**kwargs)

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        if (
            "username" not in (exclude or ())
            and User.objects.named(self.username).exclude(pk=self.pk).exists()
        ):
            raise ValidationError({"username": ValidationError(NAME_TAKEN, code="unique")})
        super().validate_unique(exclude)


def new_token() -> str:
    return secrets.token_urlsafe(24)


class FirstAdminLink(models.Model):
    """At most one row, which exists from the first start until someone claims the site."""

    token = models.CharField(max_length=64, default=new_token)

    def __str__(self) -> str:
        return "The first admin’s link"


class Tally(models.Model):
    """How often one address has lately done one limited thing, such as making an account."""

    # A keyed hash, so that the table and its backups hold nobody's address.
    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    since = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return self.key
