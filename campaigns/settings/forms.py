"""The forms that change a campaign's settings and cover, archive it and delete it."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.access import GmAction
from campaigns.settings import services
from characters.pictures.fields import PictureUpload
from characters.web.actions import PageForm
from characters.web.fields import WholeNumber, Words
from rules.engine.settings import Settings
from rules.engine.systems import SYSTEMS


def _switch(label: str, hint: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=hint, required=False)


def typed_dice_field() -> forms.BooleanField:
    return _switch("Players may type in their own dice", "A typed die is always marked.")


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
            (0, "As printed: Lockpicking 50 opens a basic lock 30% of the time"),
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


class Configure(GmAction, RuleSettings):
    do = "configure"
    name = Words()
    typed_dice = typed_dice_field()
    public_links = _switch(
        "Anyone with the link can read an open roll",
        "So that a forum can check a roll. Secret rolls and sheets stay closed.",
    )

    def prepare(self) -> None:
        campaign = self.seat.campaign
        for name in RuleSettings.base_fields.keys() - set(campaign.system.setting_names):
            del self.fields[name]
        self.initial = {name: getattr(campaign, name) for name in self.fields}
        # The form carries what it began with, so that it saves only what its sender changed.
        for field in self.fields.values():
            field.show_hidden_initial = True

    def perform(self, data: dict[str, Any]) -> str:
        campaign = self.seat.campaign
        values = data | self.rule_values(campaign.system.key)
        services.configure(
            self.seat.user, campaign, **{name: values[name] for name in self.changed_data}
        )
        return "Saved. Rolls already made keep the rules they were made with."


class SetCover(GmAction):
    do = "cover"
    picture = PictureUpload(side=1280)

    def perform(self, data: dict[str, Any]) -> str:
        services.set_cover(self.seat.user, self.seat.campaign, data["picture"])
        return "The campaign has its new cover."


class RemoveCover(GmAction):
    do = "remove_cover"
    shown = forms.UUIDField()

    def perform(self, data: dict[str, Any]) -> str:
        services.remove_cover(self.seat.user, self.seat.campaign, data["shown"])
        return "Removed the cover."


class Archive(GmAction):
    do = "archive"
    archived = forms.BooleanField(required=False)

    def perform(self, data: dict[str, Any]) -> str:
        services.configure(self.seat.user, self.seat.campaign, archived=data["archived"])
        return "Archived: it can be read, but not played." if data["archived"] else "Back in play."


class Delete(GmAction):
    do = "delete"

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        services.delete(self.seat.user, self.seat.campaign)
        return redirect("deleted")
