"""The builder's step for skills that take a mark, such as Tagged."""

from dataclasses import replace
from itertools import permutations
from typing import Any

from django import forms
from django.utils.functional import cached_property

from characters.builder.steps import BuildRow, ListStep
from rules.engine.build_steps import MarkedSkills
from rules.engine.changes import Change
from rules.engine.names import name_of
from rules.engine.sheet import Sheet
from rules.engine.skill_lines import refs_of
from rules.engine.terms import Pool


class MarkedStep(ListStep[MarkedSkills]):
    def add_fields(self) -> None:
        book, sheet = self.book, self.sheet
        self.refs = refs_of(book, self.system.owned(book, sheet))
        for ref in self.refs:
            chosen = self._mark(sheet, ref)
            self.form.fields[f"skill-{ref}"] = forms.ChoiceField(
                choices=self.rules.options(book, self.system.skill(book, ref), chosen),
                widget=forms.RadioSelect,
                initial=chosen,
                required=False,
                disabled=bool(chosen) and not self.draft,
            )

    def _mark(self, sheet: Sheet, ref: str) -> str:
        return next((mark for mark in self.rules.marks if ref in getattr(sheet, mark)), "")

    def choose(self, sheet: Sheet) -> Sheet:
        chosen = {mark: set(getattr(sheet, mark)) for mark in self.rules.marks}
        for ref in self.refs:
            before = self._mark(sheet, ref)
            if (now := self.form.value(f"skill-{ref}", before)) != before:
                for mark, refs in chosen.items():
                    (refs.add if mark == now else refs.discard)(ref)
        lists: dict[str, Any] = {mark: tuple(sorted(refs)) for mark, refs in chosen.items()}
        return replace(sheet, **lists)

    def settle(self, merged: Sheet) -> tuple[Sheet, list[Change]]:
        """A skill has one mark, so the one chosen here replaces any other."""
        clashes = []
        for ours, theirs in permutations(self.rules.marks, 2):
            added = set(getattr(self.form.shown, ours)) - set(getattr(self.sheet, ours))
            if both := added & set(held := getattr(merged, theirs)):
                rest: Any = tuple(ref for ref in held if ref not in both)
                clashes.append(Change(theirs, before=held, after=rest))
                merged = replace(merged, **{theirs: rest})
        return merged, clashes

    @property
    def rule(self) -> str:
        return self.rules.rule(self.book, self.form.result)

    @cached_property
    def rows(self) -> list[BuildRow]:
        form, book, rows = self.form, self.book, []
        for ref in self.refs:
            skill, field = self.system.skill(book, ref), form[f"skill-{ref}"]
            rows.append(
                BuildRow(
                    kind="marks",
                    name=self.system.name(book, ref),
                    field=field,
                    heading=name_of(book.categories, skill.category),
                    hint=skill.attribute,
                    about=skill.description,
                    rating=self.rating(ref),
                    picked=bool(self._mark(form.result, ref)),
                    problem=form.problem_with(ref),
                )
            )
        return rows

    @cached_property
    def pools(self) -> list[Pool]:
        return self.system.choices(self.book, self.form.result)
