"""Controls that write their own tags. A page may have hundreds, and a template for each is slow."""

from html import escape
from typing import Any

from django import forms
from django.forms.widgets import Input
from django.utils.safestring import SafeString


def start_tag(name: str, attributes: dict[str, Any]) -> str:
    written = (
        key if value is True else f'{key}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return f"<{name} {' '.join(written)}>"


def input_tag(widget: dict[str, Any]) -> SafeString:
    """From what Django gives the template of an input, or of one choice."""
    value = None if widget["value"] is None else str(widget["value"])
    own = {"type": widget["type"], "name": widget["name"], "value": value}
    return SafeString(start_tag("input", own | widget["attrs"]))


class _Input(Input):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return input_tag(self.get_context(name, value, attrs)["widget"])


class TextBox(_Input, forms.TextInput):
    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"autocomplete": "off", **(attrs or {})})


class NumberBox(TextBox):
    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"inputmode": "numeric", **(attrs or {})})


class Checkbox(_Input, forms.CheckboxInput):
    pass


class Select(forms.Select):
    """For choices that are in no groups."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value) or ()
        start = start_tag("select", {"name": name, **self.attrs, **(attrs or {})})
        options = (
            f"{start_tag('option', {'value': key, 'selected': key in chosen})}"
            f"{escape(str(label))}</option>"
            for key, label in self.choices
        )
        return SafeString(f"{start}{''.join(options)}</select>")
