"""An open tab, and whether it is still signed in and at which tables."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import Any
from uuid import UUID

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, get_user_model
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare

from campaigns.accounts.backends import unexpired
from rules.queries import columns, rows

Roles = dict[UUID, bool]
"""A user's campaigns, and whether they are a GM of each."""


class Word(StrEnum):
    """All that a socket ever says. The last three name a `data-live` element that is stale."""

    OK = "ok"
    OTHERS = "others"
    """Only other characters have changed, which matters to no more than an open drawer."""
    PAGE = "page"
    CALLS = "calls"
    HERE = "here"


class Ending(IntEnum):
    """Why a socket is closed, as its close code."""

    TRY_LATER = 1013
    SIGNED_OUT = 4401
    NOT_A_MEMBER = 4404


@dataclass(eq=False, slots=True)
class Tab:
    session_key: str
    campaign: UUID | None
    """The one that its page shows. Without one, it follows all of its user's."""
    tell: Callable[[Word | Ending], object]
    visible: bool = False
    character: UUID | None = None
    """The only one that its page shows."""
    user_id: int = 0
    password: str = ""
    """The user's password hash when the tab was let in."""
    roles: Roles = field(default_factory=dict)

    def follows(self, campaign: UUID) -> bool:
        return self.campaign in (None, campaign)

    def shows(self, character: UUID | None) -> bool:
        return None in (self.character, character) or self.character == character


_sessions, _session_keys = rows()(unexpired), columns("pk")(unexpired)


@columns("pk", "password", "memberships__campaign", "memberships__is_gm")
def _active(users: list[int]) -> QuerySet[Any]:
    return get_user_model().objects.filter(pk__in=users, is_active=True)


def identify(tabs: Collection[Tab]) -> None:
    """Gives each tab the user of its session, as `auth.get_user` would, in two queries for all."""
    sessions = {each.pk: each.get_decoded() for each in _sessions([t.session_key for t in tabs])}
    ids = {key: int(data.get(SESSION_KEY, 0)) for key, data in sessions.items()}
    users = get_user_model().objects.only("password").in_bulk(set(ids.values()))
    for tab in tabs:
        if user := users.get(ids.get(tab.session_key, 0)):
            proof = sessions[tab.session_key].get(HASH_SESSION_KEY, "")
            if constant_time_compare(proof, user.get_session_auth_hash()):
                tab.user_id, tab.password = user.pk, user.password


def standings(tabs: Collection[Tab]) -> dict[Tab, Roles | Ending]:
    """Each tab's roles as they are now, or why it must end. Two queries for all."""
    signed_in = set(_session_keys([tab.session_key for tab in tabs]))
    passwords: dict[int, str] = {}
    roles: dict[int, Roles] = defaultdict(dict)
    for user_id, password, campaign, is_gm in _active([tab.user_id for tab in tabs]):
        passwords[user_id] = password
        if campaign:
            roles[user_id][campaign] = is_gm

    def standing(tab: Tab) -> Roles | Ending:
        if tab.session_key not in signed_in or passwords.get(tab.user_id) != tab.password:
            return Ending.SIGNED_OUT
        if tab.campaign and tab.campaign not in roles[tab.user_id]:
            return Ending.NOT_A_MEMBER
        return roles[tab.user_id]

    return {tab: standing(tab) for tab in tabs}
