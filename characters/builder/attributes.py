"""The builder's step for attributes."""

from dataclasses import replace

from django.utils.functional import cached_property

from characters.builder.review import Difference, numbers, ratings
from characters.builder.steps import BuildRow, Step
from characters.web.fields import WholeNumber
from characters.web.widgets import NumberBox
from rules.engine.attributes import full_names, scores_of, with_scores
from rules.engine.build_steps import Attributes
from rules.engine.sheet import HIGHEST_SCORE, Sheet
from rules.engine.terms import Pool


class AttributesStep(Step[Attributes]):
    template = "characters/builder/attributes.html"
    title = "Attributes"

    def add_fields(self) -> None:
        names = full_names(self.book)
        for short, score in scores_of(self.book, self.sheet).items():
            added = self.book.attributes.get(short)
            lowest = self.system.starting_score(self.book, short) if self.draft else score
            self.form.fields[short] = WholeNumber(
                0,
                score if added and added.retired else HIGHEST_SCORE,
                label=names[short],
                initial=score,
                # A form may have been opened before the attribute was added.
                required=not added,
                widget=NumberBox({"data-lowest": lowest}),
            )

    def choose(self, sheet: Sheet) -> Sheet:
        typed = {short: self.form.value(short, None) for short in scores_of(self.book, sheet)}
        return with_scores(self.book, sheet, {s: n for s, n in typed.items() if n is not None})

    @property
    def rule(self) -> str:
        return self.system.text(self.rules.rule, self.book)

    @cached_property
    def rows(self) -> list[BuildRow]:
        form, score = self.form, self.book.score
        return [
            BuildRow(
                kind="stepper",
                name=f"{name} ({short})",
                field=form[short],
                hint=self.rules.hint(self.book, form.result, short),
                rating=Difference(
                    "", str(score(form.before, short)), str(score(form.result, short))
                ),
                problem=form.problem_with(short),
            )
            for short, name in full_names(self.book).items()
            if short in form.fields
        ]

    @cached_property
    def pools(self) -> list[Pool]:
        own = self.system.attribute_pool(self.book, self.form.result)
        return [pool for pool in self.form.pools if pool == own]

    @property
    def effects(self) -> list[Difference]:
        """The statistics and the owned skills that the new scores move."""
        before = self.form.before
        after = replace(before, attributes=self.form.result.attributes)
        if after == before:
            return []
        scores = scores_of(self.book, after)
        moved = [*numbers(self.book, before, after), *ratings(self.book, before, after)]
        return [e for e in moved if e.changed and not e.untrained and e.label not in scores]
