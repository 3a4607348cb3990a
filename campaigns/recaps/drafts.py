"""Drafts a recap of what has happened since the last wrap-up."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise
from uuid import UUID

from campaigns.models import Campaign, Note
from campaigns.recaps.story import Story, standing_entries
from campaigns.timeline.batches import batches
from campaigns.timeline.items import listed
from characters.ledger.events import Kind
from characters.models import PUBLIC
from characters.models.event import EventQuerySet

LONGEST_DRAFT = 20_000
"""A draft ends with the item that passes it. With the longest post, that still fits in a note."""
MOST_ITEMS = 2000
MOST_COUNTED = 1000
BETWEEN_EVENINGS = timedelta(hours=6)


@dataclass(frozen=True)
class Draft:
    title: str
    body: str
    upto: UUID
    """The last event that it covers."""
    full: bool
    """Whether it ended for want of room, so that more may wait."""


def last_recap(campaign: Campaign) -> Note | None:
    recaps = campaign.notes.filter(deleted_at=None).exclude(recap_to=None)
    return recaps.defer("body", "searched").order_by("-recap_to_id", "-created_at").first()


def end_of(recap: Note | None) -> int:
    return (recap and recap.recap_to_id) or 0


def untold(campaign: Campaign, after: int) -> EventQuerySet:
    """Newest first."""
    return listed(campaign, PUBLIC).filter(pk__gt=after).exclude(kind=Kind.WRAP_UP)


def counted(events: EventQuerySet) -> int:
    return events[:MOST_COUNTED].count()


def before_latest_evening(campaign: Campaign, after: int) -> int:
    """The last event before the latest long pause in play, or `after` if there has been none."""
    moments = untold(campaign, after).values_list("pk", "created_at").iterator()
    pauses = (pk for (_, later), (pk, at) in pairwise(moments) if later - at > BETWEEN_EVENINGS)
    return next(pauses, after)


def draft(campaign: Campaign, after: int, site: str) -> Draft | None:
    """None if nothing has happened. What does not fit is left for the next recap."""
    story, upto, full = Story(site), None, False
    told = (
        (item, entries)
        for items in batches(campaign, PUBLIC, after)
        for entries in [standing_entries(items)]
        for item in items
        if item.kind != Kind.WRAP_UP
    )
    for count, (item, entries) in enumerate(told, 1):
        story.add(item, entries)
        upto = item.event
        if full := story.length >= LONGEST_DRAFT or count >= MOST_ITEMS:
            break
    if upto is None:
        return None
    text = story.finish()
    first, last = min(story.days, default=campaign.day), max(story.days, default=campaign.day)
    days = f"day {last}" if first == last else f"days {first} to {last}"
    return Draft(f"Recap of {days}", text, upto, full)
