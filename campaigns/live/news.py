"""Turns new events into what each tab may be told."""

from collections import defaultdict
from typing import NamedTuple
from uuid import UUID

from campaigns.live.tabs import Tab, Word
from characters.models.event import EventQuerySet
from characters.web.regions import CALLS


class Item(NamedTuple):
    """A kind of event, with its audience and one of the players in that."""

    kind: str
    everyone: bool
    private: bool
    player: int | None
    character: UUID | None

    def reaches(self, user_id: int, is_gm: bool) -> bool:
        """The same as `Event.objects.visible_to`, which would take a query for each viewer."""
        return self.everyone or self.player == user_id or (is_gm and not self.private)


News = dict[UUID, list[Item]]


def news_in(events: EventQuerySet) -> News:
    news: News = defaultdict(list)
    rows = events.order_by().values_list(
        "campaign", "kind", "everyone", "private", "players", "character"
    )
    for campaign, *item in rows.distinct():
        news[campaign].append(Item._make(item))
    return news


def words_for(tab: Tab, news: News) -> set[Word]:
    words = set()
    for campaign in news.keys() & tab.roles.keys():
        is_gm = tab.roles[campaign]
        known = [item for item in news[campaign] if item.reaches(tab.user_id, is_gm)]
        if known and tab.follows(campaign):
            shown = any(tab.shows(item.character) for item in known)
            words.add(Word.PAGE if shown else Word.OTHERS)
        if any(item.kind in CALLS for item in known):
            words.add(Word.CALLS)
    return words
