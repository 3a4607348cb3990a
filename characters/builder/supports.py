"""The builder's step for support skills."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.functional import cached_property

from characters.builder.steps import BuildRow, ListStep
from characters.web.fields import WholeNumber, Words
from characters.web.widgets import Checkbox
from rules.engine.build_steps import SupportSkills
from rules.engine.errors import Refused
from rules.engine.names import key_of, specialisation_of, specialise
from rules.engine.rulebook import Support
from rules.engine.sheet import HIGHEST_SCORE, Sheet

LONGEST_PICKS = 300
"""The box for one support skill's specialisations."""


class SupportsStep(ListStep[SupportSkills]):
    template = "characters/builder/supports.html"
    title = "Support"
    noun = "support skill"
    rest = "Not taken"
    rule = "Tick those that the character has. Their bonuses go into the ratings."

    def add_fields(self) -> None:
        book, sheet = self.book, self.sheet
        held = {key_of(pick) for pick in sheet.support}
        self.supports = [s for s in book.supports.values() if s.key in held or not s.retired]
        for support in self.supports:
            field: forms.Field
            if support.specialised:
                picks = (pick for pick in sheet.support if key_of(pick) == support.key)
                typed = ", ".join(map(specialisation_of, picks))
                field = Words(LONGEST_PICKS, initial=typed, required=False)
                field.widget.attrs["placeholder"] = f"Such as {', '.join(support.samples[:2])}"
            else:
                field = forms.BooleanField(
                    initial=support.key in held, required=False, widget=Checkbox
                )
                field.disabled = field.initial and not self.draft
            field.label = support.name
            self.form.fields[f"support-{support.key}"] = field
        self.form.fields["evade_bonus"] = WholeNumber(
            0,
            HIGHEST_SCORE,
            label="Weapon Guard’s Evade bonus",
            initial=sheet.evade_bonus or None,
            required=False,
        )

    def clean(self) -> None:
        self.picks = list(self.sheet.support)
        for support in self.supports:
            name = f"support-{support.key}"
            if name not in self.form.cleaned_data:
                continue
            try:
                chosen = self._picks_of(support, self.form.cleaned_data[name])
            except Refused as refusal:
                self.form.add_error(name, str(refusal))
            else:
                self.picks = [p for p in self.picks if key_of(p) != support.key] + chosen

    def _picks_of(self, support: Support, answer: Any) -> list[str]:
        if not support.specialised:
            return [support.key] * bool(answer)
        picks: list[str] = []
        for text in filter(str.strip, answer.split(",")):
            picks.append(specialise(support, text, [*self.sheet.support, *picks]))
        return picks

    def choose(self, sheet: Sheet) -> Sheet:
        return replace(
            sheet,
            support=tuple(sorted(set(self.picks))),
            evade_bonus=self.form.value("evade_bonus", sheet.evade_bonus) or 0,
        )

    @cached_property
    def rows(self) -> list[BuildRow]:
        held = {key_of(pick) for pick in self.form.result.support}
        return [
            BuildRow(
                kind="words" if support.specialised else "tick",
                name=support.name,
                field=self.form[f"support-{support.key}"],
                about=support.description,
                picked=support.key in held,
            )
            for support in self.supports
        ]

    @property
    def guards(self) -> bool:
        return self.system.guards(self.book, self.form.result)
