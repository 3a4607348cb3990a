"""The forms of a campaign's notes."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.access import CampaignSeat
from campaigns.models import Note
from campaigns.notes import services
from campaigns.secrecy import gms_secret
from characters.web.actions import Action
from characters.web.fields import Either, Paragraphs, Words
from rules.engine.errors import Refused

LONGEST_NOTE = 50_000


@dataclass(frozen=True)
class NoteSeat(CampaignSeat):
    note: Note

    @property
    def can_edit(self) -> bool:
        return self.is_gm or self.note.author_id == self.user.pk


class NoteFields(Action[Any]):
    title = Words()
    body = Paragraphs(
        LONGEST_NOTE, 10, label="Text", help_text="Markdown: **bold**, # title, - list."
    )
    secret = Either("Everyone in the campaign", "Only GMs", label="Who can read it")

    def prepare(self) -> None:
        if not self.seat.is_gm:
            del self.fields["secret"]


class AddNote(NoteFields):
    do = "add_note"
    button = "Add the note"

    def perform(self, data: dict[str, Any]) -> str:
        seat, secret = self.seat, gms_secret(self, "secret")
        services.add(seat.user, seat.campaign, data["title"], data["body"], gm_only=secret)
        return "Added, for GMs only." if secret else "Added, for everyone in the campaign."


class RewriteNote(NoteFields):
    do = "rewrite"
    seen = forms.CharField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        note = self.seat.note
        self.initial = {"title": note.title, "body": note.body, "secret": note.gm_only}
        self.initial["seen"] = services.fingerprint(note)
        if "secret" in self.fields:
            self.fields["secret"].show_hidden_initial = True

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        note, secret = self.seat.note, gms_secret(self, "secret")
        if "secret" not in self.changed_data:
            # Whoever has since made it secret is not overruled by a choice that nobody touched.
            secret = note.gm_only
            self.repost(**dict.fromkeys(("secret", "initial-secret"), "on" if secret else "off"))
        try:
            services.rewrite(
                self.seat.user, note, data["seen"], data["title"], data["body"], gm_only=secret
            )
        except Refused:
            # Having been shown the other version, the writer may save over it.
            self.repost(seen=services.fingerprint(note))
            raise
        return redirect("notes", self.seat.campaign.pk)


class DeleteNote(Action[NoteSeat]):
    do = "delete"
    deleted = forms.BooleanField(required=False)

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        services.set_deleted(self.seat.user, self.seat.note, deleted=data["deleted"])
        return redirect("notes", self.seat.campaign.pk)
