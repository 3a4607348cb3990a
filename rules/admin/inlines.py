"""The tables that are edited on their skill's, support skill's or rulebook's page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from rules.admin import forms
from rules.admin.base import SHORT_TEXT, used_fieldsets
from rules.admin.formsets import RowFormSet
from rules.admin.merging import merging
from rules.admin.odds import previews, typical_rating
from rules.admin.scope import rulebook_of, settings_of
from rules.engine.reward_text import use_lines
from rules.engine.systems import SYSTEMS
from rules.loader import frozen
from rules.models import Band, Bonus, CostStep, Task, Use


class RowInline(admin.options.InlineModelAdmin):
    """Whoever reaches the parent's page may edit its tables."""

    formset = RowFormSet
    formfield_overrides = SHORT_TEXT
    extra = 0

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        fieldsets = super().get_fieldsets(request, obj)
        return used_fieldsets(fieldsets, self.model, rulebook_of(request, obj))

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset: Any = super().get_formset(request, obj, **kwargs)
        formset.form = merging(formset.form)
        formset.form.rulebook = rulebook_of(request, obj)
        return formset


class TableInline(RowInline, admin.TabularInline):
    template = "admin/rules/table.html"
    extra = 1


class OddsInline(TableInline):
    """A table of difficulties, with what players see of each."""

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset, book = super().get_formset(request, obj, **kwargs), rulebook_of(request, obj)
        formset.previews = formset.form.previews = previews(frozen(book), settings_of(book))
        formset.typical = typical_rating(book.system)
        formset.scale = SYSTEMS[book.system].scale
        return formset


class TaskInline(OddsInline):
    model = Task
    form = forms.TaskForm
    fields = ["name", "number", "position", "retired"]
    verbose_name_plural = "table of tasks"

    def get_extra(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> int:
        return 1 if obj else 3


class FoldsInline(RowInline, admin.StackedInline):
    template = "admin/rules/folds.html"


class UseListForm(forms.RowForm):
    @property
    def lines(self) -> list[str]:
        uses = self.rules.skills[self.instance.skill.key].uses
        found = (use for use in uses if use.key == self.instance.key)
        return [line for use in found for line in use_lines(self.rules, use)]


class UseInline(RowInline, admin.StackedInline):
    """Each leads to its own page, since it has tables of its own."""

    model = Use
    form = UseListForm
    fields = ["retired"]
    template = "admin/rules/uses.html"

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).select_related("skill")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class BonusInline(FoldsInline):
    model = Bonus
    form = forms.BonusForm
    fields = [
        "kind",
        "skill",
        "attribute",
        "unchosen",
        "amount",
        "stat",
        "per",
        "during",
        "position",
        "retired",
    ]


class BandInline(OddsInline):
    model = Band
    form = forms.BandForm
    fields = ["name", "number", "lowest", "highest", "position", "retired"]
    verbose_name_plural = "difficulty ladder"


class CostStepInline(TableInline):
    model = CostStep
    form = forms.CostStepForm
    fields = ["level", "cost", "retired"]
    verbose_name_plural = "cost chart"
