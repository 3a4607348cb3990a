"""Who is here: those who have one of a campaign's pages in view, on any server."""

import time
from collections.abc import Collection, Iterable
from datetime import timedelta
from uuid import UUID, uuid4

from django.db.models import Count, Max, QuerySet
from django.db.models.functions import Now

from campaigns.models import Membership, Presence
from characters.web.access import Seat
from rules.queries import columns

Visit = tuple[UUID, int]
"""A campaign and a user."""

SECONDS_TO_LEAVE = 8
"""Longer than it takes to go from one page to the next, which therefore writes nothing."""
SECONDS_BETWEEN_RENEWALS = 15
# By the database's clock, which all servers share.
LEASE = Now() + timedelta(seconds=40)

polled: set[Visit] = set()
"""Pages that have polled this process since its last report. They may have no socket."""


def here(campaign_ids: Iterable[UUID]) -> dict[UUID, set[int]]:
    """The ids of the users at each campaign. Only its GMs may be shown them."""
    found: dict[UUID, set[int]] = {pk: set() for pk in campaign_ids}
    for campaign, user_id in _visits(list(found)):
        found[campaign].add(user_id)
    return found


@columns("campaign_id", "user_id")
def _visits(campaigns: list[UUID]) -> QuerySet[Presence]:
    return Presence.objects.filter(campaign_id__in=campaigns, until__gt=Now())


def stamp() -> object:
    """Differs whenever anyone has come or gone, at any campaign."""
    return Presence.objects.filter(until__gt=Now()).aggregate(Count("pk"), Max("pk"))


def who_is_here(seat: Seat) -> list[str]:
    """The others' names, for a GM."""
    return _others(seat.campaign.pk, seat.user.pk) if seat.is_gm else []


@columns("user__username")
def _others(campaign: UUID, me: int) -> QuerySet[Membership]:
    present = Presence.objects.filter(campaign_id=campaign, until__gt=Now()).values("user_id")
    members = Membership.objects.filter(campaign=campaign, user__in=present)
    return members.exclude(user=me).order_by("user__username_key")


class Register:
    """One process's rows."""

    def __init__(self) -> None:
        self.worker = uuid4()
        self.last_seen: dict[Visit, float] = {}
        self.written: set[Visit] = set()
        self.renewed_at = time.monotonic()

    def report(self, visits: Collection[Visit]) -> None:
        """Takes those who are here now. It writes only a difference, or a renewal that is due."""
        now = time.monotonic()
        lately = {visit: at for visit, at in self.last_seen.items() if now - at < SECONDS_TO_LEAVE}
        self.last_seen = lately | dict.fromkeys(visits, now)
        while polled:
            self.last_seen[polled.pop()] = now
        mine = Presence.objects.filter(worker=self.worker)
        if self.written and now - self.renewed_at >= SECONDS_BETWEEN_RENEWALS:
            if mine.update(until=LEASE) != len(self.written):
                # They lapsed while this computer slept, and another worker has removed them.
                self.clear()
            Presence.objects.filter(until__lt=Now()).delete()
            self.renewed_at = now
        if gone := self.written - self.last_seen.keys():
            stored = mine.values_list("pk", "campaign_id", "user_id")
            mine.filter(pk__in=[row[0] for row in stored if row[1:] in gone]).delete()
            self.written -= gone
        if come := self.last_seen.keys() - self.written:
            Presence.objects.bulk_create(
                Presence(worker=self.worker, campaign_id=campaign, user_id=user_id, until=LEASE)
                for campaign, user_id in come
            )
            self.written |= come

    def clear(self) -> None:
        if self.written:
            Presence.objects.filter(worker=self.worker).delete()
            self.written = set()
