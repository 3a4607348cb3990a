"""The forms of a campaign's notes."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.access import CampaignSeat
from campaigns.models.note import LONGEST_NOTE, Note
from campaigns.notes import services
from campaigns.notes.versions import Overtaken, version_of
from characters.pictures.fields import PictureUpload
from characters.web.actions import Action
from characters.web.fields import Paragraphs, Words

ADDED = {
    "everyone": "for everyone in the campaign",
    "gms": "for GMs only",
    "author": "for you alone",
}
MARKDOWN_HINT = "Markdown: **bold**, # title, - list, - [ ] checklist."


@dataclass(frozen=True)
class NoteSeat(CampaignSeat):
    note: Note


class Search(forms.Form):
    q = Words(required=False)


class NoteFields(Action[Any]):
    title = Words()
    body = Paragraphs(LONGEST_NOTE, 10, label="Text", help_text=MARKDOWN_HINT)
    picture = PictureUpload(side=1600, required=False, label="Add a picture")
    audience = forms.ChoiceField(
        widget=forms.RadioSelect,
        label="Who can read it",
        initial=Note.Audience.EVERYONE,
        error_messages={
            "required": "Choose who can read it.",
            "invalid_choice": "That choice is not open to you now, so nothing was saved.",
        },
    )

    def offer_audiences(self, note: Note | None = None) -> None:
        offered = services.audiences_for(self.seat.viewer, note)
        self.offer("audience", [(each.value, each.label) for each in offered])


class AddNote(NoteFields):
    do = "add_note"
    button = "Add the note"

    def prepare(self) -> None:
        self.offer_audiences()

    def perform(self, data: dict[str, Any]) -> str:
        services.add(self.seat.user, self.seat.campaign, services.Writing(**data))
        return f"Added, {ADDED[data['audience']]}."


class RewriteNote(NoteFields):
    do = "rewrite"
    seen = forms.CharField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        note = self.seat.note
        if not services.may_change(self.seat.viewer, note):
            raise PermissionDenied(services.NOT_THEIRS)
        self.offer_audiences(note)
        self.initial = {"title": note.title, "body": note.body, "audience": note.audience}
        self.initial["seen"] = version_of(note)
        self.fields["audience"].show_hidden_initial = True

    def perform(self, data: dict[str, Any]) -> str:
        note, audience = self.seat.note, data["audience"]
        if "audience" not in self.changed_data:
            # A choice that nobody touched opens neither the note nor what was written for fewer.
            audience = max(audience, note.audience, key=Note.Audience.values.index)
            self.repost(**{"audience": audience, "initial-audience": note.audience})
        writing = services.Writing(data["title"], data["body"], audience, data["picture"])
        try:
            services.rewrite(self.seat.user, note, data["seen"], writing)
        except Overtaken:
            # Having been shown the other version, the writer may save over it.
            self.repost(seen=version_of(note))
            raise
        return f"Saved, {ADDED[audience]}."


class NoteButton(Action[CampaignSeat]):
    """Sent from the list or from a note's own page, so it names its note."""

    note = forms.UUIDField()

    def clean_note(self) -> Note:
        readable = self.seat.campaign.notes.visible_to(self.seat.viewer)
        if found := readable.filter(pk=self.cleaned_data["note"]).only("campaign").first():
            return found
        raise forms.ValidationError("That note is no longer here.")


class Tick(NoteButton):
    do = "tick"
    box = forms.CharField()
    done = forms.BooleanField(required=False)

    def perform(self, data: dict[str, Any]) -> str:
        services.tick(self.seat.user, data["note"], data["box"], done=data["done"])
        return ""


class PinNote(NoteButton):
    do = "pin_note"
    pinned = forms.BooleanField(required=False)

    def perform(self, data: dict[str, Any]) -> str:
        services.set_pinned(self.seat.user, data["note"], pinned=data["pinned"])
        return "Pinned to the top of the notes." if data["pinned"] else "Unpinned."


class RemovePicture(Action[NoteSeat]):
    do = "remove_picture"
    shown = forms.UUIDField()

    def perform(self, data: dict[str, Any]) -> str:
        services.remove_picture(self.seat.user, self.seat.note, data["shown"])
        return "The picture is removed."


class DeleteNote(Action[NoteSeat]):
    do = "delete"
    deleted = forms.BooleanField(required=False)

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        services.set_deleted(self.seat.user, self.seat.note, deleted=data["deleted"])
        return redirect("notes", self.seat.campaign.pk)
