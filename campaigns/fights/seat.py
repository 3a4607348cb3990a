"""A member on the fight's page."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.http import HttpRequest

from campaigns.access import CampaignSeat, open_campaign
from campaigns.models import Fight


@dataclass(frozen=True)
class FightSeat(CampaignSeat):
    @cached_property
    def fight(self) -> Fight | None:
        """The running fight as this member may know it, loaded once for all the page's parts."""
        return self.campaign.fights.filter(running=True).first()


def open_fight(request: HttpRequest, pk: UUID) -> FightSeat:
    return open_campaign(request, pk).widened(FightSeat)
