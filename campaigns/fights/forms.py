"""The fight page's forms."""

from typing import Any

from campaigns.access import GmAction
from campaigns.fights import roster
from characters.web.fields import Words


class StartFight(GmAction):
    do = "start_fight"
    button = "Start the fight"
    name = Words(label="Name", required=False, help_text="Players see it.")

    def perform(self, data: dict[str, Any]) -> str:
        roster.start_fight(self.seat.user, self.seat.campaign, roster.FightPlan(name=data["name"]))
        return ""
