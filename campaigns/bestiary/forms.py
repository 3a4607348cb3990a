"""The forms of the bestiary's list: adding, restoring and importing monsters."""

from typing import Any

from django import forms
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.access import GmAction
from campaigns.bestiary import services
from characters.web.fields import Paragraphs
from rules.engine.errors import Refused, blaming
from rules.engine.monsters.facts import Facts
from rules.engine.monsters.lines import LONGEST_TEXT, read_lines
from rules.engine.wording import count


class KeepMonsters(GmAction):
    do = "keep_monsters"
    monsters = Paragraphs(
        LONGEST_TEXT,
        rows=2,
        label="A name, or a line for each monster",
        help_text="Give it a level, and the rulebook works out whatever you leave out.",
    )

    def prepare(self) -> None:
        self.fields["monsters"].widget.attrs["placeholder"] = "Ogre, Level 5, STR 12, Fire Weakness"

    def perform(self, data: dict[str, Any]) -> str | HttpResponse:
        seat = self.seat
        with blaming("monsters"):
            lines = read_lines(Facts(seat.campaign.book), data["monsters"], {})
            if not (monsters := [monster for monster, _, _ in lines]):
                raise Refused("Type a monster’s name.")
            added = services.add(seat.user, seat.campaign, monsters)
        return redirect(added[0]) if len(added) == 1 else f"Added {len(added)} monsters."


class RestoreMonster(GmAction):
    do = "restore_monster"
    monster = forms.UUIDField(widget=forms.HiddenInput)

    def perform(self, data: dict[str, Any]) -> str:
        kept = services.set_deleted(
            self.seat.user, self.seat.campaign, data["monster"], deleted=False
        )
        return f"{kept} is back."


class UploadForm(forms.Form):
    file = forms.FileField(
        label="A CSV or XLSX file",
        widget=forms.FileInput(attrs={"accept": ".csv,.tsv,.txt,.xlsx"}),
    )


class ImportMonsters(GmAction):
    do = "import_monsters"
    rows = forms.CharField(widget=forms.HiddenInput)

    @property
    def _salt(self) -> str:
        return f"bestiary {self.seat.campaign.pk}"

    def start_from(self, rows: list[dict[str, str]]) -> None:
        self.initial["rows"] = signing.dumps(rows, salt=self._salt, compress=True)

    def clean_rows(self) -> list[services.Imported]:
        try:
            rows = signing.loads(self.cleaned_data["rows"], salt=self._salt)
            return services.imported(self.seat.campaign, rows)
        except signing.BadSignature:
            why = "That preview is not of this bestiary. Choose the file again."
        except Refused as refusal:
            why = str(refusal)
        raise forms.ValidationError(why)

    def perform(self, data: dict[str, Any]) -> str:
        services.import_rows(self.seat.user, self.seat.campaign, data["rows"])
        return f"Imported {count(len(data['rows']), 'monster')}."
