"""The table's Rewards form."""

from typing import Any

from django import forms

from campaigns.shops.lines import Lines
from campaigns.shops.rewards import Rewards, give_rewards
from campaigns.table.forms import PartyAction
from characters.web.fields import WholeNumber, reason_field
from rules.engine.sheet import HIGHEST_AMOUNT


class GiveRewards(PartyAction):
    do = "rewards"
    title, subtitle = "Rewards", "XP, gil and loot"
    fields_template = "campaigns/table/rewards.html"
    with_npcs = False
    xp = WholeNumber(0, HIGHEST_AMOUNT, label="XP", required=False)
    gil = WholeNumber(0, HIGHEST_AMOUNT, required=False)
    to_purse = forms.BooleanField(label="Put the gil in the party’s purse", required=False)
    loot = Lines(help_text="One to a line, as in “Potion ×3”. Players claim it from the stash.")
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
