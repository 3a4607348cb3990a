"""The builder's step for Boogey's system and Frogg's variant of it."""

from dataclasses import replace
from typing import Any

from django import forms

from characters.builder.forms import BuildForm, BuildRow
from characters.web.fields import WholeNumber, Words
from rules.engine.changes import Change
from rules.engine.errors import Refused
from rules.engine.listing import refs_of
from rules.engine.names import key_of, specialisation_of, specialise
from rules.engine.rulebook import Support
from rules.engine.sheet import HIGHEST_SCORE, Sheet
from rules.engine.systems.boogey.ratings import is_lore


class PercentileForm(BuildForm):
    step_template = "characters/builder/percentile.html"

    def add_fields(self) -> None:
        book, sheet = self.book, self.sheet
        self.refs = refs_of(book, self.system.owned(book, sheet))
        for ref in self.refs:
            chosen = self.system.standing(book, sheet, ref).lower()
            choices = [("", "Neither"), ("secondary", "Secondary"), ("tagged", "Tagged")]
            if is_lore(book, book.skills[key_of(ref)]) and chosen != "secondary":
                choices = [("", "Untagged"), choices[2]]
            self.fields[f"skill-{ref}"] = forms.ChoiceField(
                choices=choices,
                widget=forms.RadioSelect,
                initial=chosen,
                required=False,
                disabled=bool(chosen) and not self.draft,
            )
        held = {key_of(pick) for pick in sheet.support}
        self.supports = [s for s in book.supports.values() if s.key in held or not s.retired]
        for support in self.supports:
            field: forms.Field
            if support.specialised:
                picks = (pick for pick in sheet.support if key_of(pick) == support.key)
                field = Words(300, initial=", ".join(map(specialisation_of, picks)), required=False)
                field.widget.attrs["placeholder"] = f"Such as {', '.join(support.samples[:2])}"
            else:
                field = forms.BooleanField(initial=support.key in held, required=False)
                field.disabled = field.initial and not self.draft
            field.label = support.name
            self.fields[f"support-{support.key}"] = field
        self.fields["evade_bonus"] = WholeNumber(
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
            if name not in self.cleaned_data:
                continue
            try:
                chosen = self._picks_of(support, self.cleaned_data[name])
            except Refused as refusal:
                self.add_error(name, str(refusal))
            else:
                self.picks = [p for p in self.picks if key_of(p) != support.key] + chosen

    def _picks_of(self, support: Support, answer: Any) -> list[str]:
        if not support.specialised:
            return [support.key] * bool(answer)
        picks: list[str] = []
        for text in filter(str.strip, answer.split(",")):
            picks.append(specialise(support, text, [*self.sheet.support, *picks]))
        return picks

    def merged_into(self, sheet: Sheet) -> tuple[Sheet, list[Change]]:
        """Tagged and Secondary are one choice, so the one made here replaces the other."""
        merged, clashes = super().merged_into(sheet)
        for ours, theirs in (("tagged", "secondary"), ("secondary", "tagged")):
            added = set(getattr(self.shown, ours)) - set(getattr(self.sheet, ours))
            if both := added & set(held := getattr(merged, theirs)):
                rest: Any = tuple(ref for ref in held if ref not in both)
                clashes.append(Change(theirs, before=held, after=rest))
                merged = replace(merged, **{theirs: rest})
        return merged, clashes

    def choose(self, sheet: Sheet) -> Sheet:
        chosen = {"tagged": set(sheet.tagged), "secondary": set(sheet.secondary)}
        for ref in self.refs:
            before = self.fields[f"skill-{ref}"].initial
            if (now := self.value(f"skill-{ref}", before)) != before:
                for kind, refs in chosen.items():
                    (refs.add if kind == now else refs.discard)(ref)
        return replace(
            sheet,
            tagged=tuple(sorted(chosen["tagged"])),
            secondary=tuple(sorted(chosen["secondary"])),
            support=tuple(sorted(set(self.picks))),
            evade_bonus=self.value("evade_bonus", sheet.evade_bonus) or 0,
        )

    @property
    def groups(self) -> dict[str, list[BuildRow]]:
        groups: dict[str, list[BuildRow]] = {row.name: [] for row in self.book.categories.values()}
        for ref in self.refs:
            skill = self.book.skills[key_of(ref)]
            hint, picked = f"{skill.attribute} · {skill.description}", self.picked(ref)
            row = self.skill_row(ref, f"skill-{ref}", hint, picked=picked)
            groups[self.book.categories[skill.category].name].append(row)
        return {name: rows for name, rows in groups.items() if rows}

    def picked(self, ref: str) -> bool:
        return self.system.trained(self.book, self.result, ref)

    @property
    def support_rows(self) -> list[BuildRow]:
        return [BuildRow(s.name, self[f"support-{s.key}"], s.description) for s in self.supports]

    @property
    def guards(self) -> bool:
        return self.system.guards(self.book, self.result)
