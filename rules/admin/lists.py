"""Searches and sorts the admin's lists by name in one way, whatever the database's collation."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Case, QuerySet, TextField, Value, When
from django.db.models.functions import Lower
from django.http import HttpRequest

from rules.engine.names import matches, unaccented


def _alphabetical(rows: QuerySet, order: Any) -> Any:
    """SQL can lower A to Z by itself, so only the other names are given their sort keys."""
    if not (isinstance(order, str) and order.endswith("name")):
        return order
    column = order.removeprefix("-")
    names = rows.order_by().values_list(column, flat=True).distinct()
    key = Case(
        *(
            When(**{column: name}, then=Value(unaccented(name)))
            for name in names
            if name and not name.isascii()
        ),
        default=Lower(column),
        output_field=TextField(),
    )
    return key.desc() if order.startswith("-") else key.asc()


class AlphabeticalList(ChangeList):
    def get_ordering(self, request: HttpRequest, queryset: QuerySet) -> list[Any]:
        return [_alphabetical(queryset, each) for each in super().get_ordering(request, queryset)]


class NamesAdmin(admin.ModelAdmin):
    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return AlphabeticalList

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        if not search_term:
            return queryset, False
        query = search_term.replace('"', " ")
        rows = queryset.order_by().values_list("pk", *self.get_search_fields(request))
        found = {pk for pk, *texts in rows if matches(query, " ".join(filter(None, texts)))}
        return queryset.filter(pk__in=found), False
