"""Reads a timeline of any length from its start, a few items at a time."""

from collections.abc import Iterator

from campaigns.models import Campaign
from campaigns.timeline.items import Item, listed, load
from characters.models import Viewer

BATCH = 250


def batches(campaign: Campaign, viewer: Viewer, after: int = 0) -> Iterator[list[Item]]:
    """Oldest first, beginning after the event with that key."""
    events = listed(campaign, viewer).order_by("pk")
    while batch := list(events.filter(pk__gt=after)[:BATCH]):
        yield load(campaign, viewer, batch)
        after = batch[-1].pk
