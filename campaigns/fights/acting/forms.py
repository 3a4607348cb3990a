"""What the pane's button can send."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages

from campaigns.fights import charges, escapes, turns
from campaigns.fights.acting.aiming import NO_TARGET, NOBODY
from campaigns.fights.acting.services import take_action
from campaigns.fights.seat import FightSeat
from campaigns.models import Campaign
from characters.actions.forms import pulled_field
from characters.models.campaign import User
from characters.rolls.applying import Apply
from characters.rolls.forms import Die
from characters.rolls.services import RollOptions
from characters.web.actions import Action
from characters.web.fields import WholeNumber, reason_field
from rules.engine.actions.combat import SIDES
from rules.engine.sheet import HIGHEST_SCORE


def _die() -> Die:
    die = Die(1, SIDES, label="Your own die", required=False)
    die.widget.attrs["placeholder"] = "Optional"
    return die


class OnTurn(Action[FightSeat]):
    """The pane writes the hidden fields itself."""

    fight = forms.UUIDField(widget=forms.HiddenInput)
    turn = forms.UUIDField(widget=forms.HiddenInput)

    @property
    def now(self) -> tuple[User, Campaign, UUID, UUID]:
        """What each service of a turn starts with."""
        data = self.cleaned_data
        return self.seat.user, self.seat.campaign, data["fight"], data["turn"]

    @property
    def how(self) -> RollOptions:
        return RollOptions(typed=(self.cleaned_data.get("die"),), accepted=self.accepted)


class Aimed(OnTurn):
    action = forms.CharField(widget=forms.HiddenInput)
    targets = forms.Field(widget=forms.MultipleHiddenInput, required=False)

    def clean(self) -> None:
        data = self.cleaned_data
        sent = data.get("targets") or ()
        data["targets"] = [who for who in sent if who not in ("", NOBODY)]
        if not any(sent):
            raise forms.ValidationError(NO_TARGET)


class Act(Aimed):
    do = "act"
    who = forms.UUIDField(widget=forms.HiddenInput)
    reason = reason_field()
    pulled = pulled_field()
    die = _die()

    def perform(self, data: dict[str, Any]) -> str:
        what = data["who"], data["action"], data["targets"]
        take_action(*self.now, *what, self.how, data["reason"], pulled=data["pulled"])
        return ""


class Charge(Aimed):
    do = "charge"

    def perform(self, data: dict[str, Any]) -> str:
        charges.charge(*self.now, data["action"], data["targets"])
        return ""


class Release(OnTurn):
    do = "release_charge"
    die = _die()

    def perform(self, data: dict[str, Any]) -> str:
        charges.release_charge(*self.now, self.how)
        return ""


class CancelCharge(Action[FightSeat]):
    do = "cancel_charge"
    fight = forms.UUIDField(widget=forms.HiddenInput)
    who = forms.UUIDField(widget=forms.HiddenInput)

    def perform(self, data: dict[str, Any]) -> str:
        charges.cancel_charge(self.seat.user, self.seat.campaign, data["fight"], data["who"])
        return ""


class Defend(OnTurn):
    do = "defend"

    def perform(self, data: dict[str, Any]) -> str:
        turns.defend(*self.now)
        return ""


class Wait(OnTurn):
    do = "wait"
    by = WholeNumber(1, HIGHEST_SCORE, label="Lower the count by", initial=1)

    def perform(self, data: dict[str, Any]) -> str:
        turns.wait(*self.now, data["by"])
        return ""


class Escape(OnTurn):
    do = "escape"
    level = messages.INFO
    die = _die()

    def perform(self, data: dict[str, Any]) -> str:
        return escapes.escape(*self.now, data["die"])


class EndTurn(OnTurn):
    do = "end_turn"

    def perform(self, data: dict[str, Any]) -> str:
        # The GM may have pressed Next turn a moment before, to the same end.
        with suppress(turns.MovedOn):
            turns.next_turn(*self.now, self.accepted)
        return ""


ACTING_ACTIONS = (Act, Charge, Release, CancelCharge, Defend, Wait, Escape, EndTurn, Apply)
