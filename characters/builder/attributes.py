"""The builder's step for attributes."""

from dataclasses import replace

from characters.builder.steps import BuildRow, Step
from characters.web.fields import WholeNumber
from rules.engine.building import Attributes
from rules.engine.sheet import HIGHEST_SCORE, Sheet


class AttributesStep(Step[Attributes]):
    template = "characters/builder/attributes.html"

    def add_fields(self) -> None:
        for short, name in self.system.attributes.items():
            field = WholeNumber(0, HIGHEST_SCORE, label=name, initial=self.sheet.attributes[short])
            lowest = self.system.lowest_attribute if self.draft else field.initial
            field.widget.attrs["data-lowest"] = lowest
            self.form.fields[short] = field

    def choose(self, sheet: Sheet) -> Sheet:
        scores = {name: self.form.value(name, score) for name, score in sheet.attributes.items()}
        return replace(sheet, attributes=scores)

    @property
    def rows(self) -> list[BuildRow]:
        form = self.form
        return [
            BuildRow(
                f"{name} ({short})", form[short], self.rules.hint(self.book, form.result, short)
            )
            for short, name in self.system.attributes.items()
        ]
