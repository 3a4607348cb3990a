"""The forms of a character's portrait."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from characters.pictures import services
from characters.pictures.fields import PictureUpload
from characters.web.access import SheetSeat
from characters.web.actions import Action


class SetPortrait(Action[SheetSeat]):
    do = "portrait"
    picture = PictureUpload(side=512)

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        services.set_portrait(self.seat.user, self.seat.character, data["picture"])
        return redirect("manage", self.seat.character.pk)


class RemovePortrait(Action[SheetSeat]):
    do = "remove_portrait"
    shown = forms.UUIDField()

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        services.remove_portrait(self.seat.user, self.seat.character, data["shown"])
        return redirect("manage", self.seat.character.pk)
