"""A rulebook's own page: the way to its lists, its ladder and chart, its history and its files."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from rules.admin import formula_field, history, inlines
from rules.admin.base import RulesAdmin
from rules.admin.numbers import numbers_page
from rules.admin.reset import reset_page
from rules.admin.rulebook_files import views as rulebook_files
from rules.admin.spreadsheets import views as spreadsheets
from rules.admin.systems import has_rows
from rules.models import Rulebook


@admin.register(Rulebook)
class RulebookAdmin(RulesAdmin):
    rulebook_lookup = "pk__in"
    fields = ["name"]
    list_display = ["name", "system", "shipped"]
    list_filter = ["shipped", "system"]
    ordering = ["-shipped", "name"]
    search_fields = ["name"]

    def get_urls(self) -> list[Any]:
        pages: dict[str, tuple[str, Any]] = {
            "numbers": ("numbers/", numbers_page),
            "formula": ("formula/", formula_field.preview),
            "revert": ("history/<slug:edit_id>/", history.revert_page),
            "reset": ("reset/", reset_page),
            "file": ("file/", rulebook_files.file_page),
            "download": ("file/rulebook.toml", rulebook_files.download),
            "spreadsheets": ("spreadsheets/", spreadsheets.import_page),
            "export": ("spreadsheets/<slug:kind>.<slug:suffix>", spreadsheets.export),
        }
        ours = [
            path(
                f"<uuid:pk>/{route}",
                self.admin_site.admin_view(view),
                name=f"rules_rulebook_{name}",
            )
            for name, (route, view) in pages.items()
        ]
        return ours + super().get_urls()

    def get_inlines(self, request: HttpRequest, obj: Any) -> list[Any]:
        tables = (inlines.BandInline, inlines.CostStepInline)
        return [inline for inline in tables if has_rows(obj.system, inline.model)]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"title": "Overview", "subtitle": None, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def response_post_save_change(self, request: HttpRequest, obj: Any) -> Any:
        return redirect(request.path)
