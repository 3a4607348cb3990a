"""The admin's pages for the attributes that a rulebook adds, and for its statistics."""

from copy import copy
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest

from rules.admin.forms import RowForm
from rules.admin.formula_field import FormulaField
from rules.admin.rows import RowAdmin
from rules.clashes import as_frozen
from rules.engine.formula_checks import objections, spoiled_uses
from rules.engine.formulas import name_key
from rules.engine.statistics import TYPED
from rules.models import Attribute, Statistic
from rules.models.base import free_key


class ValueForm(RowForm):
    """Of a row that formulas can name, which is checked together with all the others."""

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        row, data = copy(self.instance), self.cleaned_data
        for name in data.keys() & {"name", "formula", "retired"}:
            setattr(row, name, data[name])
        rows = getattr(self.rules, row.section())
        row.key = row.key or data.get("short") or free_key(row, rows)
        table: dict[str, Any] = {row.section(): {**rows, row.key: as_frozen(row)}}
        after = replace(self.rules, **table)
        # One that stood already, which a correction to the book can bring, blocks no other row.
        old = objections(self.rules)
        found = [each for each in objections(after) if each not in old]
        own = [each for each in found if (each.section, each.key) == (row.section(), row.key)]
        for each in own:
            short = each.field == "key" and "short" in self.fields
            self.add_error("short" if short else each.field.replace("key", "name"), each.text)
        for each in [] if own else found[:3]:
            other = getattr(after, each.section)[each.key]
            self.add_error(None, f"That would spoil {other.name}. {each.text}")
        if spoiled := next(spoiled_uses(self.rules, after), ""):
            self.add_error("name", f"{spoiled} Change that first.")


class AttributeForm(ValueForm):
    short = forms.CharField(
        label="Short name",
        max_length=4,
        help_text="Such as LCK. Sheets and formulas use it, so it never changes.",
    )

    def adapt(self) -> None:
        self.initial["short"] = self.instance.key
        self.fields["short"].disabled = not self.instance._state.adding

    def clean_short(self) -> str:
        short: str = self.cleaned_data["short"].upper()
        if self.instance._state.adding and (other := self.rules.attributes.get(short)):
            hint = "It is retired: bring it back." if other.retired else "Choose another."
            raise forms.ValidationError(f"{short} is {other.name}’s. {hint}")
        return short

    def save(self, commit: bool = True) -> Any:
        self.instance.key = self.cleaned_data["short"]
        return super().save(commit)


class StatisticForm(ValueForm):
    def adapt(self) -> None:
        self.swap(
            "formula",
            FormulaField,
            rulebook=self.rulebook,
            rules=self.rules,
            dice=False,
            required=False,
        )


@admin.register(Attribute)
class AttributeAdmin(RowAdmin):
    form = AttributeForm
    fields = ["name", "short", "start", "position", "retired"]
    list_display = ["name", "rulebook", "short_name", "start", "in_play"]
    search_fields = ["name", "key"]

    @admin.display(ordering="key")
    def short_name(self, attribute: Attribute) -> str:
        return attribute.key


@admin.register(Statistic)
class StatisticAdmin(RowAdmin):
    form = StatisticForm
    fields = ["name", "formula", "description", "aliases", "position", "retired"]
    list_display = ["name", "rulebook", "value", "in_play"]
    search_fields = ["name", "formula", "description"]

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        old = form.initial.get("name", obj.name)
        if not obj.formula and name_key(old) not in map(name_key, as_frozen(obj).names):
            messages.warning(request, f"What was typed as {old} stays on sheets under that name.")

    @admin.display(ordering="formula")
    def value(self, statistic: Statistic) -> str:
        return statistic.formula or TYPED
