"""The forms that arrange scenes and beats, and the buttons that fire them."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.access import GmAction
from campaigns.models import Campaign, PreparedScene
from campaigns.prep import services
from campaigns.prep.beat_form import BeatSeat, PartForm, SceneSeat
from campaigns.prep.firing import fire
from campaigns.prep.kinds import KINDS
from campaigns.prep.monsters import bring_along
from characters.ledger.warnings import ask_first
from characters.web.actions import Onward
from characters.web.fields import Words


class AddScene(GmAction):
    do = "add_scene"
    name = Words(label="New scene", error_messages={"required": "Name the scene."})

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        heading = services.Heading(data["name"])
        return redirect(services.add_scene(self.seat.user, self.seat.campaign, heading))


class EditScene(PartForm):
    do = "edit_scene"
    seat: SceneSeat

    def prepare(self) -> None:
        self.start_from(self.seat.scene)

    def perform(self, data: dict[str, Any]) -> str:
        seat = self.seat
        services.rewrite(seat.user, seat.campaign, seat.scene.pk, data["seen"], self.heading(data))
        return "Saved."


class Move(GmAction):
    do = "move"
    part = forms.UUIDField()
    before = forms.UUIDField(required=False)

    def perform(self, data: dict[str, Any]) -> str:
        services.move(self.seat.user, self.seat.campaign, data["part"], data["before"])
        return ""


class Delete(GmAction):
    do = "delete_part"
    part = forms.UUIDField()

    def perform(self, data: dict[str, Any]) -> str:
        part = services.set_deleted(self.seat.user, self.seat.campaign, data["part"], deleted=True)
        return f"Deleted “{part}”. It can be brought back."


class Restore(GmAction):
    do = "restore_part"
    part = forms.UUIDField()

    def perform(self, data: dict[str, Any]) -> str:
        part = services.set_deleted(self.seat.user, self.seat.campaign, data["part"], deleted=False)
        return f"Brought back “{part}”."


class PutOnTable(GmAction):
    do = "put_on_table"
    scene = forms.UUIDField(required=False)

    def perform(self, data: dict[str, Any]) -> str:
        services.put_on_table(self.seat.user, self.seat.campaign, data["scene"])
        return ""


class Fire(GmAction):
    do = "fire"
    beat = forms.UUIDField()
    fired = forms.IntegerField()
    again = forms.BooleanField(required=False)

    def perform(self, data: dict[str, Any]) -> str | HttpResponse:
        seat = self.seat
        if data["again"]:
            ask_first(self.accepted, "This beat has been fired before. All of it happens again.")
        beat = fire(seat.user, seat.campaign, data["beat"], data["fired"])
        page = KINDS[beat.kind].leads_to
        return redirect(page, seat.campaign.pk) if page else ""


class CopyScene(GmAction):
    do = "copy_scene"
    seat: SceneSeat
    to = forms.TypedChoiceField(label="Copy the scene to", coerce=UUID)

    def prepare(self) -> None:
        here = self.seat.campaign.pk
        named = Campaign.objects.run_by(self.seat.user.pk).values_list("pk", "name")
        self.offer("to", [(pk, "This campaign" if pk == here else name) for pk, name in named])
        self.initial["to"] = here

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        to = get_object_or_404(Campaign, pk=data["to"])
        scene = services.copy_scene(self.seat.user, self.seat.scene, to)
        said = bring_along(self.seat.user, scene.beats.all(), self.seat.campaign, to)
        return Onward(scene.get_absolute_url(), said)


class CopyBeat(GmAction):
    do = "copy_beat"
    seat: BeatSeat
    to = forms.TypedChoiceField(label="Copy the saved beat to", coerce=UUID)

    def prepare(self) -> None:
        theirs = Campaign.objects.run_by(self.seat.user.pk)
        scenes = PreparedScene.objects.filter(campaign__in=theirs, deleted_at=None)
        ordered = scenes.order_by("campaign__created_at", "position")
        groups: dict[str, list[tuple[UUID, str]]] = {}
        for campaign, pk, name in ordered.values_list("campaign__name", "pk", "name"):
            groups.setdefault(campaign, []).append((pk, name))
        self.offer("to", groups)
        self.initial["to"] = self.seat.scene.pk

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        to = get_object_or_404(PreparedScene, pk=data["to"])
        beat = services.copy_beat(self.seat.user, self.seat.beat, to)
        said = bring_along(self.seat.user, [beat], self.seat.campaign, to.campaign)
        return Onward(f"{to.get_absolute_url()}#beat-{beat.pk}", said)
