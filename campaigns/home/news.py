"""What has happened in a campaign since a member last read its timeline."""

from dataclasses import dataclass, field
from functools import partial
from typing import cast

from django.core.cache import cache
from django.db.models import QuerySet

from campaigns.models import Campaign, Membership
from campaigns.timeline.items import Item, listed, load
from campaigns.timeline.reading import DELETED, MOST_UNREAD, unread
from characters.models import Event, Viewer
from rules.queries import first, rows

SHOWN = 6
KEPT_SECONDS = 600


@dataclass(frozen=True)
class News:
    latest: Item | None = None
    count: int = 0
    items: list[Item] = field(default_factory=list)
    """The last few that are unread, oldest first."""

    @property
    def counted(self) -> str:
        return f"{self.count}+" if self.count == MOST_UNREAD else str(self.count)


def news_for(membership: Membership, state: str) -> News:
    """Kept by `state`, so that an event in one campaign does not reload all of the others."""
    return cast(News, cache.get_or_set(f"news/{state}", partial(_load, membership), KEPT_SECONDS))


@rows()
def _latest(campaign: Campaign, viewer: Viewer) -> QuerySet[Event]:
    return listed(campaign, viewer).exclude(DELETED)[:1]


def _load(membership: Membership) -> News:
    campaign, viewer = membership.campaign, Viewer(membership.user_id, membership.is_gm)
    latest = first(_latest(campaign, viewer))
    if latest is None:
        return News()
    new = unread(campaign, viewer, membership.read_to) if latest.pk > membership.read_to else []
    newest, *items = load(campaign, viewer, [latest, *new[:SHOWN]])
    return News(newest, len(new), items[::-1])
