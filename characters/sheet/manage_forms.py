"""The forms of a character's history and settings."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from characters.builder import services as building
from characters.models import Entry
from characters.sheet import awards, edits, roster
from characters.sheet.forms import SheetAction
from characters.web.access import Seat
from characters.web.actions import Action
from characters.web.fields import WholeNumber, Words, reason_field


class TakeBack(Action[Seat]):
    do = "take_back"
    entry = forms.UUIDField()

    def perform(self, data: dict[str, Any]) -> str:
        seat = self.seat
        entries = Entry.objects.filter(character__campaign_id=seat.campaign.pk)
        entry = get_object_or_404(entries.select_related("character"), uuid=data["entry"])
        entry.character.campaign = seat.campaign  # type: ignore[assignment]
        edits.take_back(seat.user, entry, self.accepted)
        return "Taken back, as far as it could be." if self.accepted else "Taken back."


class Rename(SheetAction):
    do = "rename"
    button = "Rename"
    name = Words()

    def prepare(self) -> None:
        self.initial["name"] = self.seat.character.name

    def perform(self, data: dict[str, Any]) -> str:
        character, name = self.seat.character, data["name"]
        roster.rename(self.seat.user, character, name)
        return f"Renamed to {name}."


class Bench(SheetAction):
    do = "bench"
    benched = forms.BooleanField(required=False)

    def perform(self, data: dict[str, Any]) -> str:
        reason = "Benched" if data["benched"] else "Back in the party"
        roster.bench(self.seat.user, self.seat.character, reason, benched=data["benched"])
        return f"{reason}."


class Reopen(SheetAction):
    do = "reopen"
    gm_only = True

    def perform(self, data: dict[str, Any]) -> str:
        building.reopen(self.seat.user, self.seat.character)
        return "The build can be changed freely again, until the next roll."


class Award(SheetAction):
    do = "award"
    button = "Award"
    gm_only = True
    what = forms.ChoiceField()
    amount = WholeNumber(-99_999, 99_999, help_text="A minus takes away.")
    reason = reason_field(required=True)

    def prepare(self) -> None:
        groups = awards.awardable(self.seat.character)
        self.offer("what", [(group, list(options.items())) for group, options in groups.items()])

    def perform(self, data: dict[str, Any]) -> str:
        seat = self.seat
        entry = awards.award(
            seat.user, seat.character, data["what"], data["amount"], data["reason"]
        )
        return "; ".join(entry.lines)


class Delete(SheetAction):
    do = "delete"

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        roster.delete(self.seat.user, self.seat.character)
        return redirect("deleted")
