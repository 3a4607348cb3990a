"""The builder's step for a system's own choices, which only a draft can make."""

from django import forms

from characters.builder.steps import Step
from characters.web.widgets import Select
from rules.engine.build_steps import Choice, Choices
from rules.engine.sheet import Sheet


def _field(choice: Choice) -> forms.Field:
    if choice.kind == "flag":
        return forms.BooleanField(required=False)
    if choice.kind == "one":
        choices = [("", "Choose…"), *choice.options]
        return forms.ChoiceField(choices=choices, required=False, widget=Select)
    return forms.MultipleChoiceField(
        choices=choice.options, widget=forms.CheckboxSelectMultiple, required=False
    )


class ChoicesStep(Step[Choices]):
    template = "characters/builder/choices.html"

    def add_fields(self) -> None:
        self.title = self.rules.title
        self.asked = self.rules.ask(self.book, self.sheet) if self.draft else []
        for choice in self.asked:
            self.form.fields[choice.key] = field = _field(choice)
            field.label, field.initial = choice.label, choice.answer

    def choose(self, sheet: Sheet) -> Sheet:
        answers = {each.key: self.form.value(each.key, each.answer) for each in self.asked}
        return self.rules.choose(self.book, sheet, answers) if answers else sheet

    @property
    def shown(self) -> list[forms.BoundField]:
        return [self.form[choice.key] for choice in self.asked if not choice.folded]

    @property
    def folded(self) -> list[forms.BoundField]:
        return [self.form[choice.key] for choice in self.asked if choice.folded]

    @property
    def unfolded(self) -> bool:
        return self.rules.unfolded(self.book, self.sheet)
