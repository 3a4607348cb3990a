"""The two steps of an import: what to read, and what to make of it."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from characters.files.export import as_json
from characters.files.format import LARGEST_FILE
from characters.files.imports import Arrival, is_file
from characters.files.parsing import decode, from_json
from characters.web.actions import PageForm
from characters.web.fields import WholeNumber, Words, npc_field
from rules.engine.errors import Refused
from rules.engine.sheet import HIGHEST_SCORE
from rules.engine.systems import SYSTEMS, every_attribute
from rules.shipped.files import shipped_rulebook


def attribute_field(short: str, *, required: bool = False) -> WholeNumber:
    label = f"{every_attribute()[short]} ({short})"
    return WholeNumber(0, HIGHEST_SCORE, label=label, required=required)


def typed_attributes(data: QueryDict) -> dict[str, int]:
    form = forms.Form(data)
    form.fields = {short: attribute_field(short) for short in every_attribute()}
    form.is_valid()
    return {short: score for short, score in form.cleaned_data.items() if score is not None}


class SourceForm(forms.Form):
    text = forms.CharField(
        label="Paste a sheet",
        # The preview shows it back as typed, or the browser would restore its draft over it.
        strip=False,
        required=False,
        widget=forms.Textarea(
            {"rows": 10, "spellcheck": "false", "placeholder": "Name: …\nSTR 10, MAG 5, …"}
        ),
        help_text="As it is posted: plain text, BBCode or Markdown, one character at a time.",
    )
    file = forms.FileField(
        label="Or upload a file",
        required=False,
        widget=forms.FileInput({"accept": ".json,.txt,.md,application/json,text/plain"}),
        help_text="The .json file from a sheet’s Manage page, or a sheet as text. Up to 2 MB.",
    )
    system = forms.ChoiceField(
        required=False,
        choices=lambda: [
            ("", "As the sheet says"),
            *((key, shipped_rulebook(key).name) for key in SYSTEMS),
        ],
    )

    def __init__(self, *args: Any, solo: bool) -> None:
        super().__init__(*args)
        if not solo:
            del self.fields["system"]

    def clean_file(self) -> str:
        upload = self.cleaned_data["file"]
        if upload is None:
            return ""
        try:
            text = decode(upload.read(LARGEST_FILE + 1))
            return as_json(from_json(text)) if is_file(text) else text
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None

    def clean(self) -> None:
        given = [name for name in ("text", "file") if self.cleaned_data.get(name, "").strip()]
        if not self.errors and len(given) != 1:
            raise ValidationError(
                "Use either the text or a file, not both." if given else "Paste or upload a sheet."
            )

    @property
    def source(self) -> str:
        text: str = self.cleaned_data["file"] or self.cleaned_data["text"]
        return text.replace("\r\n", "\n").replace("\r", "\n")


class PreviewForm(PageForm):
    """`switches` are the boxes to offer, each with its label and whether it starts ticked."""

    name = Words(label="Character’s name")
    offered = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self,
        arrival: Arrival,
        switches: dict[str, tuple[str, bool]],
        posted: QueryDict,
        *,
        saving: bool,
    ) -> None:
        super().__init__(posted if saving else None, use_required_attribute=False)
        self.arrival, self.switch_names = arrival, list(switches)
        earlier = posted.get("offered", "").split()
        renamed = posted.get("name") not in (None, "", posted.get("read_name"))
        self.initial["name"] = posted["name"] if renamed else arrival.name
        self.initial["offered"] = " ".join(switches)
        for name, (label, ticked) in switches.items():
            box = forms.BooleanField(label=label, required=False)
            self.fields[name] = npc_field() if name == "npc" else box
            self.initial[name] = posted.get(name) == "on" if name in earlier else ticked
        for short in arrival.missing:
            self.fields[short] = attribute_field(short, required=True)
            self.initial[short] = posted.get(short)
        for question in arrival.doubts.questions.values():
            self.fields[question.field] = forms.ChoiceField(
                label=question.text,
                choices=[*((each, each) for each in question.options), ("", question.otherwise)],
                widget=forms.RadioSelect if len(question.options) < 6 else forms.Select,
                initial=question.answer,
                required=False,
            )

    def clean(self) -> None:
        if "npc" not in self.fields and self.data.get("npc") == "on":
            raise ValidationError("Only a GM can make an NPC, so it was not saved.")

    @property
    def switches(self) -> list[forms.BoundField]:
        return [self[name] for name in self.switch_names]

    @property
    def attributes(self) -> list[forms.BoundField]:
        return [self[short] for short in self.arrival.missing]

    @property
    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.arrival.doubts.questions]
