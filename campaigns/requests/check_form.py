"""The form that asks some of the party for a check."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.requests import services
from campaigns.requests.forms import RequestForm, several
from characters.models import Secrecy
from rules.engine.errors import Refused
from rules.engine.rulebook import UseKind
from rules.engine.wording import count


class AskFor(RequestForm):
    do = "ask"
    modes = tuple(Secrecy)
    who = several("Who")
    trained_only = forms.BooleanField(label="Only those trained in it", required=False)

    def prepare(self) -> None:
        super().prepare()
        self.offer("who", self.named(self.seat.party))
        if not any(use.trained and use.activity == UseKind.CHECK for use in self.seat.skill.uses):
            del self.fields["trained_only"]

    def perform(self, data: dict[str, Any]) -> str | HttpResponse:
        seat, campaign, who = self.seat, self.seat.campaign, data["who"]
        # A row's own button wins over a number left in the box.
        terms = self.terms({**data, "difficulty": None} if "task" in self.data else data)
        if "task" not in self.data and data["difficulty"] is None and "numbered" in self.data:
            raise Refused("Type the number to ask at.", "difficulty")
        if who and data.get("trained_only"):
            able = (
                c for c in seat.party if campaign.system.trained(campaign.book, c.sheet, seat.ref)
            )
            who = [character.pk for character in able if character.pk in who]
            if not who:
                raise Refused("None of those ticked is trained in it.", "who")
        if terms.secrecy == Secrecy.UNSEEN:
            rolled = services.roll_unseen(seat.user, campaign, who, terms)
            told = f"Rolled {seat.name} for {count(rolled, 'character')}, unseen."
        else:
            services.ask_for(seat.user, campaign, who, terms)
            told = f"Asked {count(len(who), 'character')} for {seat.name}."
        return told if seat.in_place else redirect(campaign)
