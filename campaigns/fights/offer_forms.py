"""The forms that answer an offer or settle a tick, and that start an ambush."""

from typing import Any

from django import forms

from campaigns.access import CampaignSeat
from campaigns.fights import offers, open_ticks, surprise
from characters.rolls.forms import Die
from characters.web.actions import Action
from characters.web.fields import WholeNumber
from rules.engine.sheet import HIGHEST_AMOUNT


class TakeOffer(Action[CampaignSeat]):
    do = "take_offer"
    offered = forms.UUIDField(widget=forms.HiddenInput)
    tech = forms.CharField(widget=forms.HiddenInput, required=False, max_length=100)
    by_chance = forms.BooleanField(required=False)

    def prepare(self) -> None:
        self.fields["die"] = Die(1, self.seat.campaign.system.sides, required=False)

    def perform(self, data: dict[str, Any]) -> str:
        seat, what = self.seat, (data["offered"], data["tech"], data["die"])
        return offers.take(seat.user, seat.campaign, *what, by_chance=data["by_chance"])


class DeclineOffer(Action[CampaignSeat]):
    do = "decline_offer"
    offered = forms.UUIDField(widget=forms.HiddenInput)

    def perform(self, data: dict[str, Any]) -> str:
        offers.decline(self.seat.user, self.seat.campaign, data["offered"])
        return ""


class SettleTick(Action[CampaignSeat]):
    do, gm_only = "settle_tick", True
    fight = forms.UUIDField(widget=forms.HiddenInput)
    tick = forms.UUIDField(widget=forms.HiddenInput)
    hp = WholeNumber(
        0, HIGHEST_AMOUNT, error_messages={"required": "Type the HP that it takes, or 0."}
    )

    def perform(self, data: dict[str, Any]) -> str:
        seat = self.seat
        open_ticks.settle_tick(seat.user, seat.campaign, data["fight"], data["tick"], data["hp"])
        return ""


class StartAmbush(Action[CampaignSeat]):
    do, gm_only = "ambush", True
    fight = forms.UUIDField(widget=forms.HiddenInput)
    by = forms.ChoiceField(choices=[("party", "party"), ("foes", "foes")])

    def perform(self, data: dict[str, Any]) -> str:
        seat = self.seat
        surprise.ambush(seat.user, seat.campaign, data["fight"], by_foes=data["by"] == "foes")
        return ""


OFFER_ACTIONS = (TakeOffer, DeclineOffer, SettleTick, StartAmbush)
