"""What every rule page does: keeps to the user's rulebooks, and signs and guards each edit."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, cast

from django import forms
from django.db import models
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from rules.admin import history
from rules.admin.formula_field import tell_results
from rules.admin.lists import NamesAdmin
from rules.admin.merging import MergingAdmin
from rules.admin.quotes import warn_of_quotes
from rules.admin.scope import page_context, rulebook_of, rulebooks_with, site
from rules.admin.systems import unused_fields
from rules.loader import frozen
from rules.models import Rulebook
from rules.shipped.following import editing

SHORT_TEXT: Any = {models.TextField: {"widget": forms.Textarea(attrs={"rows": 2, "cols": 70})}}


def folded(title: str, *fields: str) -> Any:
    return title, {"classes": ["collapse"], "fields": fields}


def used_fieldsets(fieldsets: Any, model: type[models.Model], book: Rulebook) -> list[Any]:
    """Drops the fields that the book's system ignores, and any group left empty.

    Each field has a line to itself: Django leaves a group folded over an error in a shared line.
    """
    unused = unused_fields(book.system, model)
    kept = []
    for title, options in fieldsets:
        if fields := [name for name in options["fields"] if name not in unused]:
            kept.append((title, {**options, "fields": fields}))
    return kept


def moment_of(request: HttpRequest) -> datetime:
    """One request's changes share one moment, which makes them one edit in the history."""
    return cast(datetime, vars(request).setdefault("edited_at", timezone.now()))


def sign(request: HttpRequest, row: Any) -> None:
    row._history_user, row._history_date = request.user, moment_of(request)


class RulesAdmin(MergingAdmin, NamesAdmin):
    formfield_overrides = SHORT_TEXT
    rulebook_lookup = "rulebook__in"

    def get_queryset(self, request: HttpRequest) -> models.QuerySet:
        mine = [book.pk for book in site.rulebooks(request)]
        return super().get_queryset(request).filter(**{self.rulebook_lookup: mine})

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        found = super().get_object(request, object_id, from_field)
        if found is None:
            raise Http404(f"There is no such {self.opts.verbose_name}.")
        return found

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(rulebooks_with(request, self.model))

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    has_add_permission = has_change_permission = has_view_permission

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @contextmanager
    def locked(self, request: HttpRequest, object_id: str | None) -> Iterator[None]:
        obj = self.get_object(request, object_id) if object_id else None
        with editing(rulebook_of(request, obj)):
            yield

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        fieldsets = super().get_fieldsets(request, obj)
        return used_fieldsets(fieldsets, self.model, rulebook_of(request, obj))

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        form.rulebook, form.alone = rulebook_of(request, obj), True
        return form

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= page_context(request, rulebook_of(request, context["original"]))
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        vars(request)["rules_before"] = frozen(rulebook_of(request, obj))
        if form.has_changed():
            sign(request, obj)
            obj.save()

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        for each in formset.forms:
            sign(request, each.instance)
        formset.save()

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        saved = Rulebook.objects.get(pk=rulebook_of(request, form.instance).pk)
        warn_of_quotes(request, vars(request)["rules_before"], frozen(saved))
        tell_results(request, saved, [form, *(each for table in formsets for each in table.forms)])

    def response_post_save_change(self, request: HttpRequest, obj: Any) -> Any:
        campaign = (
            site.campaigns.owner_of(rulebook_of(request, obj)) if "back" in request.GET else None
        )
        if campaign:
            return redirect(campaign.get_absolute_url())
        return super().response_post_save_change(request, obj)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        return history.edits_page(request, self.get_object(request, object_id))
