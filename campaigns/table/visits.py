"""Where a member had got to in the feed: at their last visit, and on the page that is open."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from uuid import UUID

from django.http import HttpRequest
from django.utils import timezone

from campaigns.models import Membership
from campaigns.outages import if_it_can_be_saved
from characters.rolls.visibility import SeenRoll
from characters.web import live

EPOCH = datetime.fromtimestamp(0, UTC)
MICROSECOND = timedelta(microseconds=1)
SECONDS_BETWEEN_NOTES = 60


@dataclass(frozen=True)
class Visit:
    since: datetime
    """Rolls after this are new. A poll is part of its page's visit, and keeps the same moment."""
    newest: UUID | None = None
    """The open page's newest roll, if newer rolls are all that it lacks."""

    def stamp(self, rolls: list[SeenRoll]) -> str:
        return f"{(self.since - EPOCH) // MICROSECOND}_{rolls[0].uuid.hex if rolls else ''}"


def visit_of(request: HttpRequest, membership: Membership) -> Visit:
    last = live.seen(request)
    if last is None or last.membership != membership.pk or "_" not in last.stamp:
        return Visit(membership.seen_at)
    since, newest = last.stamp.split("_")
    only_rolls = newest and last.counters.beyond_feed == membership.beyond_feed
    return Visit(EPOCH + int(since) * MICROSECOND, UUID(newest) if only_rolls else None)


def note_visit(request: HttpRequest, membership: Membership) -> None:
    now = timezone.now()
    if (
        not live.is_poll(request)
        or (now - membership.seen_at).total_seconds() > SECONDS_BETWEEN_NOTES
    ):
        with if_it_can_be_saved():
            Membership.objects.filter(pk=membership.pk).update(seen_at=now)
