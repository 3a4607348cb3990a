"""Fields that take numbers and words as people type them."""

import re
from functools import partial
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from characters.models.roll import LONGEST_REASON
from characters.web.widgets import NumberBox, TextBox
from rules.engine.names import LONGEST_NAME, tidy
from rules.engine.settings import Settings
from rules.engine.system import System
from rules.engine.uses import Question

_WHOLE = re.compile(r"[+-]?(\d+|\d{1,3}([, ]\d{3})+)")


class WholeNumber(forms.Field):
    """A text box, because a browser's number box drops letters without a word."""

    def __init__(self, lowest: int, highest: int, **options: Any) -> None:
        self.lowest, self.highest = lowest, highest
        # A phone's number pad has no minus.
        options.setdefault("widget", NumberBox if lowest >= 0 else TextBox)
        super().__init__(**options)

    def to_python(self, value: Any) -> int | None:
        text = tidy("" if value is None else str(value)).replace("−", "-").replace("–", "-")
        if not text:
            return None
        if len(text) < 20 and _WHOLE.fullmatch(text):
            whole = int(re.sub("[, ]", "", text))
            if self.lowest <= whole <= self.highest:
                return whole
        span = f"{self.lowest:,} to {self.highest:,}".replace("-", "−")
        raise ValidationError(f"Type a whole number from {span}.", code="invalid")


class Words(forms.CharField):
    """One line of text."""

    def __init__(self, max_length: int = LONGEST_NAME, **options: Any) -> None:
        options.setdefault("widget", TextBox)
        super().__init__(max_length=max_length, **options)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class Paragraphs(forms.CharField):
    default_error_messages = {
        "max_length": "Write at most %(limit_value)d characters. This has %(show_value)d."
    }

    def __init__(self, max_length: int, rows: int = 6, **options: Any) -> None:
        options.setdefault("widget", forms.Textarea({"rows": rows}))
        super().__init__(max_length=max_length, required=False, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Either(forms.TypedChoiceField):
    """A yes or no that guards a secret, sent as "on" or "off".

    A checkbox that never arrived would read as a no. A form that lacks this is refused.
    """

    widget = forms.RadioSelect
    default_error_messages = {"required": "Choose one of the two."}

    def __init__(self, no: str, yes: str, **options: Any) -> None:
        options.setdefault("initial", False)
        super().__init__(
            choices=[("off", no), ("on", yes)],
            coerce=lambda value: value in ("on", True),
            **options,
        )

    def prepare_value(self, value: Any) -> Any:
        return ("on" if value else "off") if isinstance(value, bool) else value


def npc_field() -> Either:
    return Either("A player character", "An NPC, whose sheet only GMs see", label="It is")


def reason_field(label: str = "Reason", *, required: bool = False) -> Words:
    field = Words(LONGEST_REASON, label=label, required=required)
    if not required:
        field.widget.attrs["placeholder"] = "Optional"
    return field


def field_for(question: Question) -> forms.Field:
    options: dict[str, Any] = {
        "label": question.label,
        "required": question.required,
        "help_text": question.hint,
        "initial": question.default,
    }
    if question.kind == "number":
        return WholeNumber(question.lowest, question.highest, **options)
    if question.kind == "flag":
        return forms.BooleanField(**options)
    if question.kind == "text":
        return Words(**options)
    blank = [("", "Choose…" if question.required else "None")] if question.default is None else []
    return forms.ChoiceField(choices=[*blank, *question.choices], **options)


class Difficulty(WholeNumber):
    """Typed as players see it beside a task, and cleaned to the number that a rulebook stores."""

    def __init__(self, system: System, settings: Settings) -> None:
        scale, self.convert = system.scale, partial(system.converted, settings=settings)
        lowest, highest = sorted(map(self.convert, (scale.lowest, scale.highest)))
        label = f"Or type the {scale.typed or scale.label}"
        super().__init__(lowest, highest, label=label, help_text=scale.hint, required=False)

    def clean(self, value: Any) -> int | None:
        shown = super().clean(value)
        return None if shown is None else self.convert(shown)
