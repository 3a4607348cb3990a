"""Turns new events into what each tab may be told."""

from collections import defaultdict
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from campaigns.live.tabs import Tab, Word
from characters.models import Event
from characters.web.regions import CALLS
from rules.queries import columns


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


@columns("campaign", "kind", "everyone", "private", "players", "character")
def _kinds_of(keys: list[int]) -> QuerySet[Event]:
    return Event.objects.filter(pk__in=keys).order_by().distinct()


def news_in(keys: list[int]) -> News:
    news: News = defaultdict(list)
    for campaign, *item in _kinds_of(keys):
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
