"""The fields with which any form names a status, its level and its timer."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from characters.web.fields import WholeNumber, Words
from characters.web.widgets import TextBox
from rules.engine.alterations.effects import status_name
from rules.engine.alterations.names import has_blank
from rules.engine.names import alphabetical
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import HIGHEST_STATUS
from rules.engine.statuses.texts import Given, read_status
from rules.engine.systems import SYSTEMS


class Suggesting(TextBox):
    """Offers some words, and takes any."""

    def __init__(self, words: Iterable[str]) -> None:
        super().__init__()
        self.words = list(words)

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        own = f"{attrs['id']}-words"
        box = super().render(name, value, {**attrs, "list": own}, renderer)
        options = format_html_join("", '<option value="{}"></option>', zip(self.words))
        return format_html('{}<datalist id="{}">{}</datalist>', box, own, options)


def status_fields(book: Rulebook, name: str, *, required: bool = True) -> dict[str, forms.Field]:
    """`name` is that of the first field."""
    rows = (row for row in book.statuses.values() if not (row.retired or has_blank(row)))
    offered = Suggesting(sorted((row.name for row in rows), key=alphabetical))
    levels = SYSTEMS[book.system].status_levels
    fields = {
        name: Words(label="Status", required=required, widget=offered),
        "timer": WholeNumber(0, HIGHEST_STATUS, required=False),
        "level": WholeNumber(0, HIGHEST_STATUS, required=False, initial=1 if levels else None),
    }
    for key, words in {name: "Pick or type one", "timer": "No limit", "level": "None"}.items():
        fields[key].widget.attrs["placeholder"] = words
    return fields


def status_given(book: Rulebook, text: str, data: Mapping[str, Any]) -> Given:
    """One of the book's may be typed with its number, as in "Blind 4"."""
    read = read_status(book, text)
    if read.name == text or not book.status_names.find(read.name):
        level = read_status(book, "").level if data["level"] is None else data["level"]
        return Given(status_name(book, text), level, data["timer"] or None)
    level = read.level or data["level"] or 0
    return Given(status_name(book, read.name), level, read.timer or data["timer"] or None)
