"""The list and the form that all of a rulebook's own tables share."""

from copy import copy
from typing import Any, ClassVar

from django.contrib import admin
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from rules.admin.base import RulesAdmin, moment_of
from rules.admin.forms import RowForm
from rules.admin.menu import BOOK_FILTER
from rules.admin.scope import page_context, rulebook_of, rulebooks_with
from rules.admin.systems import unused_fields
from rules.engine.wording import with_article
from rules.models import Rulebook
from rules.saving import Saving
from rules.shipped.following import editing


class RulebookFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        return [(book.pk, book.name) for book in rulebooks_with(request, model_admin.model)]


class RowAdmin(RulesAdmin):
    form: type[RowForm] = RowForm
    list_filter: ClassVar[list[Any]] = [("rulebook", RulebookFilter), "retired"]
    list_select_related = ["rulebook"]
    ordering = ["-rulebook__shipped", "rulebook__name", "position"]
    search_fields = ["name"]
    actions = ["retire", "bring_back"]
    stands_for: dict[Any, str] = {}
    """The field behind each column or filter that is not named after it."""

    @admin.display(boolean=True, ordering="retired")
    def in_play(self, obj: Any) -> bool:
        return not obj.retired

    def _listed_books(self, request: HttpRequest, filters: QueryDict) -> list[Rulebook]:
        books = rulebooks_with(request, self.model)
        return [book for book in books if str(book.pk) == filters.get(BOOK_FILTER)] or books

    def _used(self, request: HttpRequest, columns: Any) -> list[Any]:
        """Drops the columns or filters that mean nothing in any of the listed rulebooks."""
        books = self._listed_books(request, request.GET)
        unused = [unused_fields(book.system, self.model) for book in books]
        return [
            column
            for column in columns
            if any(self.stands_for.get(column, column) not in names for names in unused)
        ]

    def get_list_display(self, request: HttpRequest) -> Any:
        several = len(self._listed_books(request, request.GET)) > 1
        columns = self._used(request, self.list_display)
        return [column for column in columns if several or column != "rulebook"]

    def get_list_filter(self, request: HttpRequest) -> Any:
        return self._used(request, self.list_filter)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        books = self._listed_books(request, request.GET)
        context = page_context(request, books[0]) if len(books) == 1 else {}
        return super().changelist_view(request, context)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """Settles the rulebook first, because the form depends on its system."""
        if "rulebook" in request.GET:
            book = rulebook_of(request, None)
            if book not in rulebooks_with(request, self.model):
                raise Http404(f"{book} has no {self.opts.verbose_name_plural}.")
            return super().add_view(request, f"?rulebook={book.pk}", extra_context)
        books = self._listed_books(request, QueryDict(request.GET.get("_changelist_filters", "")))
        if not books:
            raise Http404(f"None of your rulebooks has {self.opts.verbose_name_plural}.")
        if len(books) == 1:
            return redirect(f"{request.path}?rulebook={books[0].pk}")
        context = {
            **self.admin_site.each_context(request),
            "title": f"Add {with_article(str(self.opts.verbose_name))} to which rulebook?",
            "rulebooks": books,
        }
        return TemplateResponse(request, "admin/rules/choose_rulebook.html", context)

    def response_post_save_add(self, request: HttpRequest, obj: Any) -> Any:
        name = f"admin:rules_{self.opts.model_name}_changelist"
        return redirect(reverse(name, query={BOOK_FILTER: obj.rulebook_id}))

    @admin.action(description="Retire selected %(verbose_name_plural)s", permissions=["change"])
    def retire(self, request: HttpRequest, queryset: models.QuerySet) -> None:
        count = _set_retired(request, queryset, retired=True)
        self.message_user(request, f"Retired {count}. Sheets that have them keep them.")

    @admin.action(description="Bring back selected %(verbose_name_plural)s", permissions=["change"])
    def bring_back(self, request: HttpRequest, queryset: models.QuerySet) -> None:
        count = _set_retired(request, queryset, retired=False)
        self.message_user(request, f"Brought back {count}.")


def _set_retired(request: HttpRequest, queryset: models.QuerySet, *, retired: bool) -> int:
    picked = dict(queryset.exclude(retired=retired).values_list("pk", "rulebook"))
    for book in Rulebook.objects.filter(pk__in=picked.values()).order_by("-shipped", "pk"):
        with editing(book):
            pairs, saving = [], Saving(request.user, moment_of(request))
            for row in queryset.model.objects.of(book).filter(pk__in=picked, retired=not retired):
                row.rulebook = book
                pairs.append((copy(row), row))
                row.retired = retired
            saving.update(queryset.model, pairs)
            saving.write()
    return len(picked)
