"""The builder's step for attributes."""

from dataclasses import replace
from functools import cached_property

from characters.builder.review import Difference, ratings
from characters.builder.steps import BuildRow, Step
from characters.web.fields import WholeNumber
from rules.engine.building import Attributes
from rules.engine.sheet import HIGHEST_SCORE, Sheet
from rules.engine.terms import Pool


class AttributesStep(Step[Attributes]):
    template = "characters/builder/attributes.html"
    title = "Attributes"

    def add_fields(self) -> None:
        for short, name in self.system.attributes.items():
            field = WholeNumber(0, HIGHEST_SCORE, label=name, initial=self.sheet.attributes[short])
            lowest = self.system.starting_score(self.book, short) if self.draft else field.initial
            field.widget.attrs["data-lowest"] = lowest
            self.form.fields[short] = field

    def choose(self, sheet: Sheet) -> Sheet:
        scores = {name: self.form.value(name, score) for name, score in sheet.attributes.items()}
        return replace(sheet, attributes=scores)

    @property
    def rule(self) -> str:
        return self.system.text(self.rules.rule, self.book)

    @cached_property
    def rows(self) -> list[BuildRow]:
        form, before, after = self.form, self.form.before.attributes, self.form.result.attributes
        return [
            BuildRow(
                kind="stepper",
                name=f"{name} ({short})",
                field=form[short],
                hint=self.rules.hint(self.book, form.result, short),
                rating=Difference("", str(before[short]), str(after[short])),
                problem=form.problem_with(short),
            )
            for short, name in self.system.attributes.items()
        ]

    @property
    def pools(self) -> list[Pool]:
        own = self.system.attribute_pool(self.book, self.form.result)
        return [pool for pool in self.form.pools if pool == own]

    @property
    def effects(self) -> list[Difference]:
        """The owned skills that the new scores move."""
        before = self.form.before
        after = replace(before, attributes=self.form.result.attributes)
        if after == before:
            return []
        return [
            each
            for each in ratings(self.book, before, after)
            if each.changed and not each.untrained
        ]
