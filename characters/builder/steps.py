"""What the builder's steps share. Each draws one kind of step of a system's build."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from django import forms

from rules.engine.changes import Change
from rules.engine.errors import Refused
from rules.engine.sheet import Sheet

if TYPE_CHECKING:
    from characters.builder.forms import BuildForm

Rules = TypeVar("Rules")


@dataclass(frozen=True)
class BuildRow:
    """One thing to choose, and what comes of the choice."""

    name: str
    field: forms.BoundField
    hint: str = ""
    result: str = ""
    was: str = ""
    """The result before this advance, if it differs."""
    picked: bool = False


class Step(Generic[Rules]):
    template: str

    def __init__(self, form: "BuildForm", rules: Rules) -> None:
        self.form, self.rules = form, rules
        self.book, self.system, self.sheet, self.draft = (
            form.book,
            form.system,
            form.sheet,
            form.draft,
        )
        self.add_fields()

    def add_fields(self) -> None:
        raise NotImplementedError

    def clean(self) -> None:
        """Adds to the form the errors that no one field finds."""

    def choose(self, sheet: Sheet) -> Sheet:
        """The sheet with this step's choices on it."""
        raise NotImplementedError

    def settle(self, merged: Sheet) -> tuple[Sheet, list[Change]]:
        """Undoes any change from elsewhere that cannot stand beside this step's, and returns it."""
        return merged, []

    def skill_row(self, ref: str, field: str, hint: str, *, picked: bool) -> BuildRow:
        now, before = self._rating(self.form.result, ref), self._rating(self.sheet, ref)
        was = before if not self.draft and before != now else ""
        return BuildRow(self.system.name(self.book, ref), self.form[field], hint, now, was, picked)

    def _rating(self, sheet: Sheet, ref: str) -> str:
        try:
            return self.system.rating_format.format(self.system.rating(self.book, sheet, ref).value)
        except Refused:
            return ""
