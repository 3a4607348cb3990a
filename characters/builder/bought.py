"""The builder's step for skills that are bought with points."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from django.utils.functional import cached_property

from characters.builder.steps import BuildRow, ListStep
from characters.web.fields import WholeNumber, Words
from characters.web.ids import slug
from characters.web.widgets import NumberBox
from rules.engine.build_steps import BoughtSkills
from rules.engine.errors import Refused
from rules.engine.names import alphabetical, key_of, specialisation_of, specialise
from rules.engine.rulebook import Skill
from rules.engine.sheet import HIGHEST_SCORE, Sheet
from rules.engine.terms import Pool

PREFIX = "skill-"
MOST_SPECIALISATIONS = 150
TOO_MANY = f"A sheet lists at most {MOST_SPECIALISATIONS} specialisations."


class BoughtStep(ListStep[BoughtSkills]):
    def add_fields(self) -> None:
        bought = self.system.bought(self.book, self.sheet)
        held = {ref: n for ref, n in bought.items() if key_of(ref) in self.book.skills}
        live = [skill for skill in self.book.skills.values() if not skill.retired]
        self.refs = list({**held, **{skill.key: 0 for skill in live if not skill.specialised}})
        self.refusals: dict[str, str] = {}
        for skill in (skill for skill in live if skill.takes_specialisation):
            self._add_specialisations(skill)
        first = self.rules.first_value(self.book)
        for ref in self.refs:
            value = held.get(ref, 0)
            box = NumberBox(
                {
                    "id": f"id_{slug(ref)}",
                    "placeholder": "0",
                    "data-lowest": self._floor(ref) if self.draft else value,
                    "data-first": first,
                    "data-stride": self.rules.stride if self.draft else 1,
                }
            )
            field = WholeNumber(0, HIGHEST_SCORE, initial=value or None, required=False, widget=box)
            field.label = self.system.name(self.book, ref)
            self.form.fields[PREFIX + ref] = field

    def _add_specialisations(self, skill: Skill) -> None:
        name = f"add-{skill.key}"
        self.form.fields[name] = field = Words(label=f"Add to {skill.name}", required=False)
        example = f"Such as {skill.samples[0]}" if skill.samples else "Which?"
        field.widget.attrs |= {"list": f"samples-{skill.key}", "placeholder": example}
        # A row that has been added stays while the page is open, even with nothing in it.
        posted = [key.removeprefix(PREFIX) for key in self.form.data if key.startswith(PREFIX)]
        for ref in (ref for ref in posted if key_of(ref) == skill.key and ref not in self.refs):
            self._take(skill, specialisation_of(ref), name, self.form.data[PREFIX + ref])
        # While the draft saves itself, a half-typed name is not yet a choice.
        pressed, typed = self.form.data.get("add"), self.form.data.get(name, "")
        if pressed == skill.key or (
            typed.strip() and (pressed is not None or "done" in self.form.data)
        ):
            self._take(skill, typed, name, self.rules.first_value(self.book))

    def _take(self, skill: Skill, text: str, adder: str, value: Any) -> None:
        try:
            ref = specialise(skill, text, self.refs)
            held = sum(":" in each for each in self.refs)
            if ref not in self.refs and held >= MOST_SPECIALISATIONS:
                raise Refused(TOO_MANY)
            if "\x00" in ref:
                raise Refused("That name has a character that cannot be stored.")
        except Refused as refusal:
            self.refusals[adder] = str(refusal)
            return
        if ref not in self.refs:
            self.refs.append(ref)
        if self.form.data.get(PREFIX + ref, "").strip() in ("", "0"):
            self.form.repost(**{PREFIX + ref: str(value)})
        if text == self.form.data.get(adder):
            self.form.repost(**{adder: ""})

    def clean(self) -> None:
        for name, message in self.refusals.items():
            self.form.add_error(name, message)

    def choose(self, sheet: Sheet) -> Sheet:
        skills = dict(sheet.skills)
        for ref in self.refs:
            value = self.form.value(PREFIX + ref, skills.get(ref))
            if not value or (value == self._floor(ref) and ref not in sheet.skills):
                skills.pop(ref, None)
            else:
                skills[ref] = value
        return replace(sheet, skills=skills)

    @cached_property
    def rows(self) -> list[BuildRow]:
        form, book, sheet = self.form, self.book, self.form.result
        owned, rows = self.system.bought(book, sheet), list[BuildRow]()
        refs = defaultdict(list)
        for ref in sorted(self.refs, key=alphabetical):
            refs[key_of(ref)].append(ref)
        for skill in book.skills.values():
            heading = self.rules.heading(book, sheet, skill)
            rows += [
                BuildRow(
                    kind="stepper",
                    name=self.system.name(book, ref),
                    field=form[PREFIX + ref],
                    heading=heading,
                    hint=self.rules.hint(book, sheet, skill, ref),
                    about="" if ":" in ref else skill.description,
                    rating=self.rating(ref) if form.moved else None,
                    picked=ref in owned,
                    problem=form.problem_with(ref),
                )
                for ref in refs[skill.key]
            ]
            if (adder := f"add-{skill.key}") in form.fields:
                rows.append(
                    BuildRow(
                        kind="adder",
                        name=skill.name,
                        field=form[adder],
                        key=skill.key,
                        heading=heading,
                        about=skill.description if skill.specialised else "",
                        samples=skill.samples,
                    )
                )
        return rows

    @cached_property
    def pools(self) -> list[Pool]:
        return self.system.points(self.book, self.form.result)

    @property
    def rule(self) -> str:
        return self.rules.rule(self.book, self.form.result)

    def _floor(self, ref: str) -> int:
        return self.system.unbought(self.book, self.sheet, ref)
