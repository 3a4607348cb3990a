"""The buttons with which a GM steers a request that is under way."""

from typing import Any

from django import forms
from django.shortcuts import get_object_or_404

from campaigns.forms.campaign import GmAction
from campaigns.forms.groupwork import groupwork_bonuses
from campaigns.services import contests, requests

CANCELLED = "Cancelled. Any rolls already made stand."


class SteerRequest(GmAction):
    do = "request"
    bare = True
    request = forms.UUIDField()
    how = forms.ChoiceField()

    def prepare(self) -> None:
        self.offer(
            "how", [(how, how) for how in ("cancel", "reveal", *groupwork_bonuses(self.seat))]
        )

    def perform(self, data: dict[str, Any]) -> str:
        seat, how = self.seat, data["how"]
        request = get_object_or_404(seat.table.requests, pk=data["request"])
        if how == "cancel":
            requests.cancel(request)
            return CANCELLED
        if how == "reveal":
            requests.reveal(seat.user, request, self.accepted)
            return "Revealed to everyone."
        contests.pick_bonus(request, groupwork_bonuses(seat)[how])
        return "The leader can roll now."


class SteerAsk(GmAction):
    do = "answer"
    bare = True
    ask = forms.UUIDField()
    how = forms.ChoiceField(choices=[("roll", ""), ("excuse", ""), ("again", "")])

    def perform(self, data: dict[str, Any]) -> str:
        ask = get_object_or_404(self.seat.table.asks, uuid=data["ask"])
        if data["how"] == "roll":
            requests.answer_for(self.seat.user, ask, self.accepted)
            return f"Rolled for {ask.name}."
        if data["how"] == "again":
            requests.ask_again(ask)
            at_once = ask.character is None or ask.character.npc
            return f"Rolled again for {ask.name}." if at_once else f"{ask.name} is asked again."
        requests.let_off(ask, self.accepted)
        return CANCELLED if ask.is_main else f"{ask.name} need not roll."
