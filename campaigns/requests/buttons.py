"""The buttons with which a GM steers a request that is under way."""

from typing import Any

from django import forms
from django.shortcuts import get_object_or_404

from campaigns.access import GmAction
from campaigns.requests import contests, services, stand_offs
from campaigns.requests.groupwork_form import groupwork_bonuses

CANCELLED = "Cancelled. Any rolls already made stand."


class RequestButton(GmAction):
    do = "request"
    request = forms.UUIDField()
    how = forms.ChoiceField()

    def prepare(self) -> None:
        ways = ("cancel", "nudge", "reveal", "again", *groupwork_bonuses(self.seat))
        self.offer("how", [(how, how) for how in ways])

    def perform(self, data: dict[str, Any]) -> str:
        seat, how = self.seat, data["how"]
        request = get_object_or_404(seat.campaign.requests, pk=data["request"])
        if how == "cancel":
            services.cancel(self.seat.user, request)
            return CANCELLED
        if how == "nudge":
            called = services.nudge(seat.user, request)
            return "Nudged those yet to roll." if called else "They were nudged a moment ago."
        if how == "again":
            again = stand_offs.roll_again(seat.user, request)
            return "Those in the stand-off are asked again." if again.open else "Rolled again."
        if how == "reveal":
            services.reveal(seat.user, request, self.accepted)
            return "Revealed to everyone."
        contests.pick_bonus(self.seat.user, request, groupwork_bonuses(seat)[how])
        return "The leader can roll now."


class AskButton(GmAction):
    do = "answer"
    ask = forms.UUIDField()
    how = forms.ChoiceField(choices=[("roll", ""), ("excuse", ""), ("again", "")])

    def perform(self, data: dict[str, Any]) -> str:
        ask = get_object_or_404(self.seat.campaign.asks, uuid=data["ask"])
        if data["how"] == "roll":
            services.answer_for(self.seat.user, ask, self.accepted)
            return f"Rolled for {ask.name}."
        if data["how"] == "again":
            services.ask_again(self.seat.user, ask)
            ask.refresh_from_db(fields=["name"])
            at_once = ask.character is None or ask.character.npc
            return f"Rolled again for {ask.name}." if at_once else f"{ask.name} is asked again."
        cancelled = services.skip(self.seat.user, ask, self.accepted)
        return CANCELLED if cancelled else f"{ask.name} need not roll."
