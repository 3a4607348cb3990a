"""The forms that make a campaign or a character, and that change a campaign's settings."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.access import TableSeat
from campaigns.forms.secrecy import gms_secret
from campaigns.services import campaigns
from characters.forms.actions import Action, PageForm
from characters.forms.fields import WholeNumber, Words, npc_field
from characters.services.building import create_character
from rules.engine.settings import Settings
from rules.engine.systems import SYSTEMS
from rules.models import Rulebook

BLURBS = {
    "zodiac-d12": "A d12 plus a Skill Level against a Target Number.",
    "boogey": "Fourteen percentile skills, tagged at creation.",
    "frogg": "Boogey’s system with Alchemy and Perform, and skills that grow with use.",
    "ffrpg": "The Returners’ game: jobs, races and 53 percentile skills.",
}


def _switch(label: str, hint: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=hint, required=False)


class RuleSettings(PageForm):
    """The rules that the books leave to each table."""

    natural_100_fails = _switch("A natural 100 always fails", "Even at 99% on an Easy task.")
    asked_rolls_grow = _switch(
        "Rolls that the GM asks for grow skills too", "By the book only a player’s own rolls do."
    )
    growth_needs_approval = _switch(
        "Growth waits for the GM’s approval", "About 70 free rolls can take 47% to 99%."
    )
    baseline = forms.TypedChoiceField(
        label="How hard are the tables?",
        choices=[
            (0, "As printed: Lockpicking 50 opens a basic lock (20) 30% of the time"),
            (40, "Baseline 40, like the finished edition: the same lock opens 70% of the time"),
        ],
        coerce=int,
        empty_value=None,
        widget=forms.RadioSelect,
        initial=Settings.baseline,
        required=False,
        help_text="The printed numbers are harsh on new characters.",
    )
    critical_up_to = WholeNumber(
        0,
        50,
        label="Always passes, up to",
        initial=Settings.critical_up_to,
        required=False,
        help_text="These dice can be Criticals. 0 for none.",
    )
    botch_from = WholeNumber(
        51,
        101,
        label="Botches, from",
        initial=Settings.botch_from,
        required=False,
        help_text="101 for none.",
    )

    def rule_values(self, system: str) -> dict[str, Any]:
        values = {name: self.cleaned_data.get(name) for name in SYSTEMS[system].setting_names}
        return {
            name: getattr(Settings, name) if value is None else value
            for name, value in values.items()
        }

    @property
    def rule_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Each setting, with the systems that have it."""
        return [
            (
                self[name],
                " ".join(k for k, system in SYSTEMS.items() if name in system.setting_names),
            )
            for name in RuleSettings.base_fields
            if name in self.fields
        ]


class NewCampaign(RuleSettings):
    name = Words()
    system = forms.ChoiceField(widget=forms.RadioSelect)
    typed_dice = _switch("Players may type in their own dice", "A typed die is always marked.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.books = {book.system: book for book in Rulebook.objects.shipped()}
        self.offer("system", [(key, book.name) for key, book in self.books.items()])
        self.initial["typed_dice"] = True

    @property
    def systems(self) -> list[tuple[Any, str]]:
        return [(radio, BLURBS.get(radio.data["value"], "")) for radio in self["system"]]

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "name": data["name"],
            "rulebook": self.books[data["system"]],
            **self.rule_values(data["system"]),
        }


class GmAction(Action[TableSeat]):
    gm_only = True


class Configure(GmAction, RuleSettings):
    do = "configure"
    name = Words()
    typed_dice = NewCampaign.base_fields["typed_dice"]
    public_links = _switch(
        "Anyone with the link can read an open roll",
        "So that a forum can check a roll. Secret rolls and sheets stay closed.",
    )

    def prepare(self) -> None:
        campaign = self.seat.table
        for name in RuleSettings.base_fields.keys() - set(campaign.system.setting_names):
            del self.fields[name]
        self.initial = {name: getattr(campaign, name) for name in self.fields}
        # The form carries what it began with, so that it saves only what its sender changed.
        for field in self.fields.values():
            field.show_hidden_initial = True

    def perform(self, data: dict[str, Any]) -> str:
        campaign = self.seat.table
        values = data | self.rule_values(campaign.system.key)
        campaigns.configure(campaign, **{name: values[name] for name in self.changed_data})
        return "Saved. Rolls already made keep the rules they were made with."


class Archive(GmAction):
    do = "archive"
    bare = True
    archived = forms.BooleanField(required=False)

    def perform(self, data: dict[str, Any]) -> str:
        campaigns.configure(self.seat.table, archived=data["archived"])
        return "Archived: it can be read, but not played." if data["archived"] else "Back in play."


class Delete(GmAction):
    do = "delete"
    bare = True

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        campaigns.delete(self.seat.table)
        return redirect("deleted")


class NewCharacter(Action[TableSeat]):
    do = "new_character"
    button = "Start building"
    name = Words(label="Character’s name")
    npc = npc_field()

    def prepare(self) -> None:
        if not self.seat.is_gm:
            del self.fields["npc"]

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        seat, npc = self.seat, gms_secret(self, "npc")
        character = create_character(seat.user, seat.table, data["name"], npc=npc)
        return redirect("build", character.pk)
