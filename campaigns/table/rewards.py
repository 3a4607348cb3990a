"""The table's Rewards form."""

from typing import Any

from django import forms

from campaigns.shops.forms import RewardFields
from campaigns.shops.rewards import Rewards, give_rewards
from campaigns.table.forms import PartyAction
from characters.web.fields import reason_field


class GiveRewards(PartyAction, RewardFields):
    do = "rewards"
    title, subtitle = "Rewards", "XP, gil and loot"
    fields_template = "campaigns/table/rewards.html"
    with_npcs = False
    reason = reason_field()
    how = forms.ChoiceField(choices=[(how, how) for how in ("each", "divide")])

    def prepare(self) -> None:
        super().prepare()
        self.initial["who"] = [str(character.pk) for character in self.party]

    def perform(self, data: dict[str, Any]) -> str:
        rewards = Rewards(
            xp=data["xp"] or 0,
            gil=data["gil"] or 0,
            divided=data["how"] == "divide",
            to_purse=data["to_purse"],
            loot=data["loot"],
            reason=data["reason"],
        )
        give_rewards(self.seat.user, self.seat.campaign, data["who"], rewards)
        return "Given."
