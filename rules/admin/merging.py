"""Lets two people edit one admin page at once: a form saves only the fields that it touched.

A page carries one hidden field, `seen`, with a digest of each value that it showed. Django's
`show_hidden_initial` would double the fields of a page, and a long table is near their limit.
"""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import yesno

BOTH_CHANGED = (
    "After you opened this page, someone changed {label} to “{theirs}”, so nothing was saved. "
    "Save again to replace that with yours."
)


def _digest(field: forms.Field, value: Any) -> str:
    """The same for a stored value and for what a browser sends back for it."""
    try:
        value = field.to_python(field.prepare_value(value))
    except forms.ValidationError:
        return "invalid"
    return hashlib.sha256(str(value).encode()).hexdigest()[:10]


def _seen(data: Any, row: Any) -> dict[str, str]:
    """The digests that the page carried for this row, by field."""
    try:
        return dict(json.loads(data["seen"])[str(row.pk)])
    except (KeyError, TypeError, ValueError):
        return {}


def _in_words(field: Any, value: Any) -> str:
    if isinstance(field, forms.BooleanField):
        return str(yesno(value, "yes,no,"))
    if isinstance(field, forms.ChoiceField):
        return str(dict(field.widget.choices).get(value, value))
    return "" if value is None else str(field.prepare_value(value))


class MergingForm(forms.ModelForm):
    """Takes the stored value for each untouched field, before anything is validated."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields = [each for each in self if not each.field.disabled]
        self.stored = {each.name: _digest(each.field, each.initial) for each in fields}
        sent = {each.name: _digest(each.field, each.data) for each in fields}
        seen = self.stored | _seen(self.data, self.instance)
        self.touched = [name for name in sent if sent[name] != seen[name]]
        self.overtaken = [name for name in sent if self.stored[name] != seen[name]]
        self.conflicts = [
            name
            for name in self.overtaken
            if name in self.touched and sent[name] != self.stored[name]
        ]
        if untouched := [self[name] for name in self.overtaken if name not in self.touched]:
            data: Any = self.data
            self.data = data = data.copy()
            for each in untouched:
                data[each.html_name] = each.field.prepare_value(each.initial)

    def clean(self) -> None:
        super().clean()
        for each in (self[name] for name in self.conflicts):
            theirs = _in_words(each.field, each.initial)
            self.add_error(each.name, BOTH_CHANGED.format(label=each.label, theirs=theirs))


def merging(form: Any) -> Any:
    """`MergingForm` goes first, so that it sees the fields as the form's own code leaves them."""
    return type(form.__name__, (MergingForm, form), {"Meta": form.Meta})


class MergingAdmin(admin.ModelAdmin):
    def lock(self, request: HttpRequest, object_id: str | None) -> None:
        """Holds off other writers from before the page's rows are read until they are saved."""
        if object_id and (obj := self.get_object(request, object_id)):
            list(self.model._default_manager.select_for_update(no_key=True).filter(pk=obj.pk))

    @contextmanager
    def locked(self, request: HttpRequest, object_id: str | None) -> Iterator[None]:
        with transaction.atomic():
            self.lock(request, object_id)
            yield

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        if request.method != "POST":
            return super().changeform_view(request, object_id, form_url, extra_context)
        with self.locked(request, object_id):
            return super().changeform_view(request, object_id, form_url, extra_context)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        return merging(super().get_form(request, obj, change=change, **kwargs))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """A refused page has seen the other person's values, so its next save replaces them."""
        if context["original"] is not None:
            tables = [inline.formset.initial_forms for inline in context["inline_admin_formsets"]]
            shown = [context["adminform"].form, *(form for table in tables for form in table)]
            seen = {str(form.instance.pk): form.stored for form in shown}
            context["seen"] = json.dumps(seen, separators=(",", ":"))
        return super().render_change_form(request, context, *args, **kwargs)
