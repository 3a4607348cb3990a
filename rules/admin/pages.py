"""The admin's pages for skills, categories, support skills, jobs, races and rests."""

from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest

from rules.admin import forms, inlines
from rules.admin.base import folded
from rules.admin.rows import RowAdmin
from rules.engine.names import alphabetical
from rules.engine.rulebook import CAP_BONUS_FIELDS, JOB_FIELDS
from rules.loader import played
from rules.models import Category, Job, Race, Rest, Skill, Support
from rules.models.jobs import MAXIMUM_FIELDS


def _with_name(*fields: str) -> list[Any]:
    return ["name", *fields, "position", "retired"]


def _category_name(key_field: str) -> Subquery:
    categories = Category.objects.filter(rulebook=OuterRef("rulebook"), key=OuterRef(key_field))
    return Subquery(categories.values("name"))


class CategoryFilter(admin.SimpleListFilter):
    title = "category"
    parameter_name = "category_name"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[Any]:
        rows = model_admin.get_queryset(request).order_by()
        names = filter(None, rows.values_list("category_name", flat=True).distinct())
        return [(name, name) for name in sorted(names, key=alphabetical)]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(category_name=self.value()) if self.value() else queryset


@admin.register(Skill)
class SkillAdmin(RowAdmin):
    form = forms.SkillForm
    inlines = [inlines.TaskInline, inlines.UseInline]
    list_display = ["name", "rulebook", "in_category", "attribute", "learned", "in_play"]
    list_filter = [*RowAdmin.list_filter, CategoryFilter, "learned", "specialised", "blind"]
    search_fields = ["name", "description", "tasks__name"]
    stands_for = {"in_category": "category", CategoryFilter: "category"}
    fieldsets = [
        (None, {"fields": ["name", "category", "attribute", "description", "learned", "retired"]}),
        folded("Aliases, note and order", "aliases", "note", "position"),
        folded("Specialisations", "specialised", "specialisable", "samples"),
        folded(
            "Rolling it",
            *("blind", "belief", "checkless", "daily_limit", "groupwork", "always_rolled", "botch"),
        ),
        folded(
            "Contests and stand-ins",
            *("opposed_by", "carry_over", "resists_untrained", "stand_in", "stand_in_when"),
        ),
        folded(
            "Buying it",
            *("point_cost", "affinity_discount", "ambidextrous_discount", "lore_pool", "weapon"),
            *("free_rating", "free_specialisation"),
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).annotate(category_name=_category_name("category"))

    @admin.display(description="category", ordering="category_name")
    def in_category(self, skill: Any) -> Any:
        return skill.category_name


@admin.register(Category)
class CategoryAdmin(RowAdmin):
    fields = _with_name("base", "lore")
    list_display = ["name", "rulebook", "in_play"]


@admin.register(Support)
class SupportAdmin(RowAdmin):
    inlines = [inlines.BonusInline]
    fields = _with_name("description", "specialised", "samples")
    list_display = ["name", "rulebook", "gives", "in_play"]
    search_fields = ["name", "description"]

    @admin.display(description="description")
    def gives(self, support: Any) -> str:
        return played(support.rulebook).supports[support.key].description


@admin.register(Job)
class JobAdmin(RowAdmin):
    form = forms.JobForm
    fields = _with_name("points", "affinity", *JOB_FIELDS, *CAP_BONUS_FIELDS)
    list_display = ["name", "rulebook", "points", "affinity_name", "in_play"]
    list_filter = [*RowAdmin.list_filter, CategoryFilter]

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).annotate(category_name=_category_name("affinity"))

    @admin.display(description="Affinity", ordering="category_name")
    def affinity_name(self, job: Any) -> Any:
        return job.category_name


@admin.register(Race)
class RaceAdmin(RowAdmin):
    fields = _with_name(*MAXIMUM_FIELDS.values())
    list_display = ["name", "rulebook", *MAXIMUM_FIELDS.values(), "in_play"]


@admin.register(Rest)
class RestAdmin(RowAdmin):
    form = forms.RestForm
    fields = _with_name(
        "needs", "share", "fallen_share", "timer_drop", "lasting",
        "skill", "modifier", "inn_price", "shelter",
    )  # fmt: skip
    list_display = ["name", "rulebook", "share", "inn_price", "in_play"]
