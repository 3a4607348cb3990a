"""A use's own page, which is reached from its skill's, and the tables that it picks from."""

from typing import Any, cast
from uuid import UUID

from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import urlencode

from rules.admin.base import RulesAdmin, folded
from rules.admin.formsets import RowFormSet
from rules.admin.inlines import FoldsInline, TableInline
from rules.admin.menu import menu
from rules.admin.rows import RowAdmin
from rules.admin.scope import rulebook_of
from rules.admin.use_forms import ChoiceForm, InputForm, RewardForm, UseForm
from rules.models import Choice, ChoiceTable, Input, Reward, Skill, Use


class UseFormSet(RowFormSet):
    """Leaves itself on its use, where the page's other forms find the names that it gives."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        vars(self.instance).setdefault("formsets", {})[self.prefix] = self

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        form.page_use = self.instance


class RewardInline(FoldsInline):
    model = Reward
    form = RewardForm
    formset = UseFormSet
    fieldsets = [
        (
            None,
            {
                "fields": [
                    "when",
                    "verb",
                    "what",
                    "thing",
                    "amount",
                    "note",
                    "traits",
                    "text",
                    "for_gm",
                ]
            },
        ),
        folded(
            "Target, margin and to-do",
            *("on_target", "margin_from", "margin_below", "owed", "position", "retired"),
        ),
    ]

    def get_extra(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> int:
        return 0 if obj else 1


class InputInline(FoldsInline):
    model = Input
    form = InputForm
    formset = UseFormSet
    fields = [
        *("name", "kind", "table", "having", "lookup", "lowest", "highest"),
        *("hint", "optional", "remembered", "position", "retired"),
    ]
    verbose_name_plural = "questions for the roller"


class ChoiceInline(TableInline):
    model = Choice
    form = ChoiceForm
    fields = ["name", "values", "position", "retired"]
    verbose_name_plural = "rows, with columns such as “Tier = 3; CP = 15; Modifier = −10”"


@admin.register(ChoiceTable)
class ChoiceTableAdmin(RowAdmin):
    inlines = [ChoiceInline]
    fields = ["name", "position", "retired"]
    list_display = ["name", "rulebook", "in_play"]


@admin.register(Use)
class UseAdmin(RulesAdmin):
    form = UseForm
    inlines = [RewardInline, InputInline]
    rulebook_lookup = "skill__rulebook__in"
    fieldsets = [
        (None, {"fields": ["name", "kind", "description"]}),
        folded("Who can use it", "trained", "support", "daily_limit", "retired"),
        folded("Rolling it", "plain", "blind", "modifier", "takes_difficulty", "difficulty"),
        folded("Target and time", "target", "days", "hours"),
        folded("In a fight", "in_fight", "statuses"),
        folded("What is said", "on_success", "on_failure", "for_gm"),
        folded("Activity and order", "counts_as", "position"),
    ]

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        """Keeps it out of the admin's index."""
        return {}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:rules_skill_changelist")

    def _skill(self, request: HttpRequest, obj: Use | None) -> Skill:
        if obj:
            return obj.skill
        try:
            pk = UUID(request.GET.get("skill", ""))
        except ValueError:
            raise Http404("There is no such skill.") from None
        return get_object_or_404(Skill, pk=pk, rulebook=rulebook_of(request, None))

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        form.new_under = None if obj else self._skill(request, None)
        return form

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        skill = self._skill(request, None)
        query = urlencode({"rulebook": str(skill.rulebook_id), "skill": str(skill.pk)})
        return super().add_view(request, f"?{query}", {"title": f"Add a use to {skill}"})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        skill = context["skill"] = self._skill(request, context["original"])
        response: Any = super().render_change_form(request, context, *args, **kwargs)
        response.context_data["menu"] = menu(skill.book, reverse("admin:rules_skill_changelist"))
        return cast(HttpResponse, response)

    def response_post_save_add(self, request: HttpRequest, obj: Any) -> Any:
        return redirect("admin:rules_skill_change", obj.skill_id)

    response_post_save_change = response_post_save_add
