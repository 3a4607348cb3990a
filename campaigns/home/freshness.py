"""Tells whether an open home page is out of date, without drawing it."""

from datetime import timedelta
from uuid import UUID

from django.core import signing
from django.db.models import Case, OuterRef, Subquery, When
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from campaigns.models import Membership
from characters.models import Event, Viewer
from characters.web import live

LIFETIME = timedelta(minutes=1)
"""The page also tells how long ago things were, and who is here."""

State = dict[UUID, str]
"""By campaign: the member, how far they have read, and the newest event that they may know of."""


def state_of(user_id: int) -> State:
    def newest(*, is_gm: bool) -> Subquery:
        known = Event.objects.visible_to(Viewer(user_id, is_gm))
        return Subquery(known.filter(campaign=OuterRef("campaign")).values("uuid")[:1])

    end = Case(When(is_gm=True, then=newest(is_gm=True)), default=newest(is_gm=False))
    rows = Membership.objects.filter(user_id=user_id).order_by("pk")
    found = rows.values_list("campaign", "user", "is_gm", "read_to", end)
    return {row[0]: "/".join(map(str, row)) for row in found}


def _digest(state: State) -> str:
    """Keyed, because `read_to` is an event's key."""
    return salted_hmac("home", " ".join(state.values())).hexdigest()


def token(state: State) -> str:
    return signing.dumps(_digest(state), salt="home")


def shows(request: HttpRequest, state: State) -> bool:
    try:
        shown: str = signing.loads(request.META.get(live.HEADER, ""), salt="home", max_age=LIFETIME)
    except signing.BadSignature:
        return False
    return shown == _digest(state)
