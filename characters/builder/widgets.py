"""Boxes that write their own tag. The builder has a hundred, and a template for each is slow."""

from typing import Any

from django import forms
from django.forms.widgets import Input
from django.utils.html import escape
from django.utils.safestring import SafeString


class _Written(Input):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        widget = self.get_context(name, value, attrs)["widget"]
        every = {"type": widget["type"], "name": name, "value": widget["value"], **widget["attrs"]}
        written = (
            key if each is True else f'{key}="{escape(each)}"'
            for key, each in every.items()
            if each is not None and each is not False
        )
        return SafeString(f"<input {' '.join(written)}>")


class NumberBox(_Written, forms.TextInput):
    def __init__(self, attrs: dict[str, Any]) -> None:
        super().__init__({"autocomplete": "off", "inputmode": "numeric", **attrs})


class Checkbox(_Written, forms.CheckboxInput):
    pass
