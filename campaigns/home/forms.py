"""The forms that start a campaign or a character."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.access import CampaignSeat
from campaigns.secrecy import gms_secret
from campaigns.settings.forms import RuleSettings, typed_dice_field
from characters.builder.services import create_character
from characters.web.actions import Action
from characters.web.fields import Words, npc_field
from rules.engine.systems import SYSTEMS
from rules.models import Rulebook


class NewCampaign(RuleSettings):
    name = Words()
    system = forms.ChoiceField(widget=forms.RadioSelect)
    typed_dice = typed_dice_field()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.books = {book.system: book for book in Rulebook.objects.shipped()}
        self.offer("system", [(key, book.name) for key, book in self.books.items()])
        self.initial["typed_dice"] = True

    @property
    def systems(self) -> list[tuple[Any, str]]:
        return [(radio, SYSTEMS[radio.data["value"]].blurb) for radio in self["system"]]

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "name": data["name"],
            "rulebook": self.books[data["system"]],
            **self.rule_values(data["system"]),
        }


class NewCharacter(Action[CampaignSeat]):
    do = "new_character"
    button = "Start building"
    name = Words(label="Character’s name")
    npc = npc_field()

    def prepare(self) -> None:
        if not self.seat.is_gm:
            del self.fields["npc"]

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        seat, npc = self.seat, gms_secret(self, "npc")
        character = create_character(seat.user, seat.campaign, data["name"], npc=npc)
        return redirect("build", character.pk)
