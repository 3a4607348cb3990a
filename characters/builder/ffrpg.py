"""The builder's step for FFRPG."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from django import forms

from characters.builder.bought import BoughtSkillsForm
from rules.engine.names import alphabetical, key_of, name_of
from rules.engine.rulebook import Row, Skill
from rules.engine.sheet import Sheet
from rules.engine.systems.ffrpg.build import LOWEST_RATING, cost, price, rating_cap
from rules.engine.systems.ffrpg.ratings import free_rating, owned_ratings


def _halves(points: Fraction) -> str:
    whole, half = divmod(points, 1)
    return f"{whole or ''}½" if half else str(whole)


def _offered(rows: Mapping[str, Row], *held: str) -> list[Row]:
    return [row for row in rows.values() if not row.retired or row.key in held]


class FfrpgForm(BoughtSkillsForm):
    step_template = "characters/builder/ffrpg.html"
    first_value, stride = LOWEST_RATING, 5

    def add_fields(self) -> None:
        super().add_fields()
        if not self.draft:
            return
        book, sheet = self.book, self.sheet
        jobs = [
            (job.key, f"{job.name}: {book.jobs[job.key].points} points, {self._proposal(job.key)}")
            for job in sorted(
                _offered(book.jobs, sheet.job), key=lambda job: alphabetical(job.name)
            )
        ]
        races = [(race.key, race.name) for race in _offered(book.races, sheet.race)]
        categories = [(row.key, row.name) for row in _offered(book.categories, *sheet.affinities)]
        proposed = self._proposed(sheet.job)
        self.fields |= {
            "job": forms.ChoiceField(choices=[("", "Choose…"), *jobs], required=False),
            "race": forms.ChoiceField(choices=[("", "Choose…"), *races], required=False),
            "job_affinity": forms.BooleanField(label="Take the job’s Affinity", required=False),
            "affinities": forms.MultipleChoiceField(
                label="Other Affinities, if your GM grants any",
                choices=categories,
                widget=forms.CheckboxSelectMultiple,
                required=False,
            ),
            "ambidextrous": forms.BooleanField(
                label="Ambidextrous: Two Weapons at half the price", required=False
            ),
        }
        self.initial |= {
            "job": sheet.job,
            "race": sheet.race,
            "job_affinity": not proposed or proposed in sheet.affinities,
            "affinities": [key for key in sheet.affinities if key != proposed],
            "ambidextrous": sheet.ambidextrous,
        }

    def _proposed(self, job: str) -> str:
        return self.book.jobs[job].affinity if job in self.book.jobs else ""

    def _proposal(self, job: str) -> str:
        return name_of(self.book.categories, self._proposed(job)) or "no Affinity"

    def held(self, sheet: Sheet) -> dict[str, int]:
        return owned_ratings(self.book, sheet)

    def floor(self, ref: str) -> int:
        return free_rating(self.book.skills[key_of(ref)], self.sheet, ref)

    def choose(self, sheet: Sheet) -> Sheet:
        sheet = super().choose(sheet)
        if not self.draft:
            return sheet
        job = self.value("job", sheet.job)
        proposed = self._proposed(job) if self.value("job_affinity", True) else ""
        return replace(
            sheet,
            job=job,
            race=self.value("race", sheet.race),
            affinities=tuple(
                sorted({proposed, *self.value("affinities", self.initial["affinities"])} - {""})
            ),
            ambidextrous=self.value("ambidextrous", sheet.ambidextrous),
        )

    def heading(self, skill: Skill) -> str:
        name = name_of(self.book.categories, skill.category)
        return f"{name} · your Affinity" if skill.category in self.result.affinities else name

    def hint(self, skill: Skill, ref: str) -> str:
        sheet = self.result
        each = f"{_halves(price(skill, sheet))} a point"
        if ref not in self.held(sheet):
            default = self.rating(sheet, ref)
            return f"{each} · " + (f"defaults to {default}" if default else "Learned: no default")
        free = f"{self.floor(ref)} free · " if self.floor(ref) else ""
        return f"{free}{each} · costs {_halves(cost(skill, sheet, ref))}"

    def attribute_hint(self, name: str) -> str:
        race = self.book.races.get(self.result.race)
        rating = f"Rating {self.rating(self.result, '@' + name)}"
        return f"{rating} · {race.name} maximum {race.maximums[name]}" if race else rating

    @property
    def rule(self) -> str:
        level = self.result.level
        return (
            f"At level {level} a bought skill is {LOWEST_RATING} to {rating_cap(level)}. You need "
            "one weapon skill. Lore and Language have a pool of their own, and then use the other."
        )
