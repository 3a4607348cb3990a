"""A campaign's card on the home page."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.utils import timezone
from django.utils.timesince import timesince

from campaigns.home.freshness import State
from campaigns.home.news import News, news_for
from campaigns.live.presence import here
from campaigns.models import Membership
from characters.models import Character
from rules.engine.wording import dotted

PLAYING_FOR = timedelta(minutes=15)
"""How long after its latest item a campaign counts as being played."""


@dataclass(frozen=True)
class Card:
    membership: Membership
    party: list[Character]
    news: News
    here: int
    """For a GM: how many others have it open."""

    @property
    def mine(self) -> Character | None:
        return next((each for each in self.party if each.owner_id == self.membership.user_id), None)

    @property
    def playing(self) -> bool:
        latest = self.news.latest
        return latest is not None and timezone.now() - latest.at < PLAYING_FOR

    @property
    def activity(self) -> str:
        latest = self.news.latest
        ago = f"{timesince(latest.at, depth=1)} ago" if latest else ""
        others = f"{self.here} here" if self.here else ""
        return dotted("Playing now" if self.playing else ago, others)


def cards_of(memberships: list[Membership], state: State) -> list[Card]:
    parties: dict[UUID, list[Character]] = {each.campaign_id: [] for each in memberships}
    for character in Character.objects.party().filter(campaign_id__in=parties).defer("data"):
        parties[character.campaign_id].append(character)
    present = here(each.campaign_id for each in memberships if each.is_gm)
    cards = []
    for each in memberships:
        pk = each.campaign_id
        # One that was joined a moment ago has no state yet.
        news = news_for(each, state[pk]) if pk in state and not each.campaign.archived else News()
        cards.append(Card(each, parties[pk], news, len(present.get(pk, set()) - {each.user_id})))
    return cards
