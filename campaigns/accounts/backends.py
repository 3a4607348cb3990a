"""Django's own sessions and sign-in, with the two reads that begin every request prepared."""

from typing import Any

from django.contrib.auth import backends
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.db.models.functions import Now

from campaigns.accounts.models import User
from rules.queries import columns, first, rows


def unexpired(keys: list[str]) -> QuerySet[Session]:
    return Session.objects.filter(pk__in=keys, expire_date__gt=Now())


_session_data = columns("session_data")(unexpired)


@rows()
def _active(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk, is_active=True)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = _session_data([self.session_key or ""])
        # Django's own also drops a key that is no longer good.
        return self.decode(found[0]) if found else super().load()


class PasswordBackend(backends.ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return first(_active(user_id))
