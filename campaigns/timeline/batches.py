"""Reads a timeline of any length from its start, a few items at a time."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.timeline.items import Item, listed, load
from characters.models import Event, Viewer
from rules.queries import rows

BATCH = 100


@rows()
def _after(campaign: Campaign, viewer: Viewer, key: int, *, most: int) -> QuerySet[Event]:
    return listed(campaign, viewer).filter(pk__gt=key).order_by("pk")[:most]


def batches(campaign: Campaign, viewer: Viewer, after: int = 0) -> Iterator[list[Item]]:
    """Oldest first, beginning after the event with that key."""
    while batch := _after(campaign, viewer, after, most=BATCH):
        yield load(campaign, viewer, batch)
        after = batch[-1].pk
