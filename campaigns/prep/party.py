"""The party as it is now, which a beat is measured against and fired at."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.utils.functional import cached_property

from campaigns.access import CampaignSeat
from campaigns.models import Campaign
from characters.models import Character
from rules.engine.errors import Refused
from rules.engine.monsters.monster import Monster


@dataclass(frozen=True)
class Party:
    campaign: Campaign
    characters: list[Character]

    @cached_property
    def bestiary(self) -> list[Monster]:
        """Read once for all the beats of a page."""
        return self.campaign.bestiary.monsters()

    def chosen(self, who: Collection[UUID]) -> list[Character]:
        """Those of them who are still here. Choosing none means everyone."""
        found = [each for each in self.characters if not who or each.pk in who]
        if who and not found:
            raise Refused("Nobody that it is for is in the party now. Choose again.", "who")
        if not found:
            raise Refused("Nobody is in the party yet.")
        return found


def party_at(seat: CampaignSeat) -> Party:
    playing = (each for each in seat.readable if not (each.npc or each.benched))
    return Party(seat.campaign, [each for each in playing if not each.unreadable])
