"""The form of the Numbers page, which changes only the numbers that its sender touched."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from rules.admin.merging import BOTH_CHANGED
from rules.engine.numbers import Number, objections
from rules.engine.rulebook import Rulebook
from rules.engine.systems import SYSTEMS
from rules.engine.wording import number


class NumberField(forms.IntegerField):
    """A text box, because a browser's number box drops letters without a word."""

    def __init__(self, declared: Number) -> None:
        span = f"Type a whole number from {number(declared.lowest)} to {declared.highest}."
        # A phone's number pad has no minus.
        keys = {"inputmode": "numeric"} if declared.lowest >= 0 else {}
        super().__init__(
            label=declared.label,
            help_text=declared.hint,
            min_value=declared.lowest,
            max_value=declared.highest,
            widget=forms.TextInput(keys),
            error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), span),
        )

    def to_python(self, value: Any) -> int | None:
        text = str(value or "").replace("−", "-").replace("–", "-")
        return super().to_python(text.strip().removesuffix("%"))


@dataclass(frozen=True)
class Line:
    field: forms.BoundField
    seen: str
    """The value that the page first showed."""
    book: int
    ours: int
    """As it would stand after saving."""
    unsaved: bool
    overtaken: bool
    """Whether someone else has changed it, and this page has not."""
    was_listed: bool

    @property
    def differs(self) -> bool:
        return self.ours != self.book

    @property
    def listed(self) -> bool:
        """Whether it shows under Changed. Once there it stays, so that nothing moves mid-edit."""
        return self.was_listed or self.differs or self.unsaved or bool(self.field.errors)


class NumbersForm(forms.Form):
    """Beside each box the page carries, as `seen-KEY`, the value that it started from."""

    use_required_attribute = False

    def __init__(self, rules: Rulebook, sent: Mapping[str, str], *, saving: bool) -> None:
        self.declared, self.stored = SYSTEMS[rules.system].numbers, rules.numbers
        self.sent, self.saving = sent, saving
        shown = {each.key: str(each(rules)) for each in self.declared}
        self.seen = {key: sent.get(f"seen-{key}", value) for key, value in shown.items()}
        super().__init__({key: sent.get(key, value) for key, value in self.seen.items()})
        self.fields.update({each.key: NumberField(each) for each in self.declared})
        self.changes: dict[str, int] = {}
        self.overtaken: set[str] = set()
        self.full_clean()

    @property
    def values(self) -> dict[str, int]:
        return {**self.stored, **self.changes}

    def clean(self) -> None:
        for key, value in list(self.cleaned_data.items()):
            stored, seen = self.stored[key], self.seen[key]
            if value == stored:
                continue
            if str(value) == seen:
                self.overtaken.add(key)
                continue
            self.changes[key] = value
            if self.saving and str(stored) != seen:
                label = self.fields[key].label
                self.add_error(key, BOTH_CHANGED.format(label=f"“{label}”", theirs=number(stored)))
                self.seen[key] = str(stored)
        for key, objection in objections(self.declared, self.values).items():
            if key not in self.errors:
                self.add_error(key, objection)

    def groups(self, book: Mapping[str, int]) -> dict[str, list[Line]]:
        found: dict[str, list[Line]] = {}
        for each in self.declared:
            key = each.key
            line = Line(
                self[key],
                self.seen[key],
                book[key],
                self.values[key],
                unsaved=key in self.changes,
                overtaken=key in self.overtaken,
                was_listed=f"listed-{key}" in self.sent,
            )
            found.setdefault(each.group, []).append(line)
        return found
