"""Gathers what waits for a person in all of their campaigns."""

from django.db.models import BooleanField, QuerySet
from django.http import HttpRequest

from campaigns.calls.asks import ASKS
from campaigns.calls.call import Call
from campaigns.calls.offers import OFFERS
from campaigns.calls.posts import POSTS
from campaigns.calls.turns import TURNS
from campaigns.models import Membership
from characters.web.access import user_of
from rules.queries import rows

SOURCES = {"asked": ASKS, "told": POSTS, "up": TURNS, "offered": OFFERS}


@rows(without=(), **dict.fromkeys(SOURCES, BooleanField))
def _in_play(user: int) -> QuerySet[Membership]:
    theirs = Membership.objects.filter(
        user=user, campaign__deleted_at=None, campaign__archived=False
    )
    return theirs.annotate(**{name: source.holds for name, source in SOURCES.items()})


def calls_for(request: HttpRequest) -> list[Call]:
    """The newest first, so that an old call never hides a new one.

    It costs one query while nothing waits, and one more for each source that has something.
    """
    memberships = _in_play(user_of(request).pk)
    calls: list[Call] = []
    for name, source in SOURCES.items():
        if holding := [each for each in memberships if getattr(each, name)]:
            calls += source.load(holding)
    return sorted(calls, key=lambda call: call.at, reverse=True)
