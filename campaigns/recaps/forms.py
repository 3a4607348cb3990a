"""The form that saves a recap."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.access import GmAction
from campaigns.models.note import LONGEST_NOTE
from campaigns.notes.forms import MARKDOWN_HINT
from campaigns.recaps import services
from characters.web.fields import Paragraphs, Words


class WrapUp(GmAction):
    do = "wrap_up"
    title = Words()
    body = Paragraphs(LONGEST_NOTE, 18, label="Recap", help_text=MARKDOWN_HINT)
    # The last event covered, then any recap that it follows. The browser keeps `seen` with a draft.
    seen = forms.CharField(widget=forms.HiddenInput, label="Draft")

    def clean_seen(self) -> tuple[UUID | None, UUID]:
        upto, _, follows = self.cleaned_data["seen"].partition(" ")
        try:
            return UUID(follows) if follows else None, UUID(upto)
        except ValueError:
            raise forms.ValidationError("It does not say what it covers. Draft it again.") from None

    @property
    def follows(self) -> str:
        return str(self["seen"].value()).partition(" ")[2]

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        seat, (follows, upto) = self.seat, data["seen"]
        note = services.wrap_up(
            seat.user, seat.campaign, follows, upto, data["title"], data["body"]
        )
        return redirect(note)
