"""A member on the fight's page."""

from dataclasses import dataclass
from uuid import UUID

from django.http import HttpRequest
from django.utils.functional import cached_property

from campaigns.access import CampaignSeat, open_campaign
from campaigns.fights.field import Field, running_fight
from campaigns.fights.visibility import SeenCombatant, SeenFight, see_fight
from campaigns.models import Fight


@dataclass(frozen=True)
class FightSeat(CampaignSeat):
    @cached_property
    def field(self) -> Field | None:
        """The running fight, loaded once for all the page's parts. It holds every secret."""
        fight = running_fight(self.campaign)
        return Field(fight) if fight else None

    @cached_property
    def fight(self) -> SeenFight | None:
        """As this member may know it."""
        return see_fight(self.field, self.viewer) if self.field else None

    @cached_property
    def last_fight(self) -> Fight | None:
        return self.campaign.fights.first()

    @cached_property
    def own(self) -> SeenCombatant | None:
        """A player's character. Of several, the one who acts."""
        mine = [row for row in self.fight.rows if row.mine] if self.fight else []
        return max(mine, key=lambda row: row.acts, default=None)


def open_fight(request: HttpRequest, pk: UUID) -> FightSeat:
    return open_campaign(request, pk).widened(FightSeat)
