"""The admin's pages for statuses and abilities, and the table of effects that traits share."""

from typing import Any

from django.contrib import admin

from rules.admin.forms import FORMS, RowForm
from rules.admin.hints import did_you_mean
from rules.admin.inlines import FoldsInline
from rules.admin.rows import RowAdmin
from rules.engine.alterations.changes import SUBJECTS, Changes
from rules.engine.alterations.effects import POINTS
from rules.engine.errors import Refused
from rules.engine.formula_checks import names_offered
from rules.engine.formulas import name_key, parse
from rules.engine.sheet import Slot
from rules.engine.statistics import without_dice
from rules.engine.statuses import course
from rules.models import Ability, AbilityEffect, Status, StatusEffect, TraitEffect

_BLANK_HELP = "A word in brackets is a blank, so that “(Element) Ward” is also Fire Ward."


class EffectForm(RowForm):
    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        changes = Changes(self.cleaned_data["changes"])
        self._check_amount(changes, self.cleaned_data["amount"])
        subject, known = self.cleaned_data["subject"], self._subjects(changes)
        if changes.about == "attribute":
            self.require("subject", f"Name {SUBJECTS[changes.about]}.")
        if subject and known and name_key(subject) not in map(name_key, (*known, *known.values())):
            hint = did_you_mean(subject, known)
            self.add_error("subject", f"Nothing here is called {subject}. {hint}".strip())

    def _check_amount(self, changes: Changes, text: str) -> None:
        # With no formula, these are left for the GM to say.
        if changes.takes and changes not in (Changes.HP_LOSS, Changes.REACTION, Changes.ABSORBS):
            self.require("amount", "Say by how much.")
        names = [POINTS]
        if changes in course.WORKED_OUT:
            names = list(course.NAMES)
        elif changes.takes == "formula":
            names += names_offered(self.rules)
        try:
            without_dice(parse(text or "0")).names_in(names, f"It can name {', '.join(names)}.")
        except Refused as refusal:
            self.add_error("amount", str(refusal))

    def _subjects(self, changes: Changes) -> dict[str, str]:
        """Empty where any word will do, as for a status, which can be a typed one."""

        def named(rows: Any) -> dict[str, str]:
            return {key: row.name for key, row in rows.items()}

        book, attributes = self.rules, self.system.attributes_in(self.rules)
        return {
            "statistic": named(book.statistics),
            "category": named(book.categories),
            "slot": {slot.value: "" for slot in Slot},
            "attribute": dict.fromkeys(attributes, ""),
            "check": named(book.skills) | named(book.categories) | dict.fromkeys(attributes, ""),
        }.get(changes.about, {})


class BlankedForm(RowForm):
    def adapt(self) -> None:
        if "name" in self.fields:
            self.fields["name"].help_text = _BLANK_HELP


FORMS.update(dict.fromkeys((TraitEffect, StatusEffect, AbilityEffect), EffectForm))
FORMS.update({Status: BlankedForm, Ability: BlankedForm})


class EffectInline(FoldsInline):
    form = EffectForm
    fields = ["changes", "subject", "amount", "position", "retired"]


class StatusEffectInline(EffectInline):
    model = StatusEffect


class AbilityEffectInline(EffectInline):
    model = AbilityEffect


@admin.register(Status)
class StatusAdmin(RowAdmin):
    form = BlankedForm
    inlines = [StatusEffectInline]
    fieldsets = [
        (None, {"fields": ["name", "description", "kind", "nature", "position", "retired"]}),
        ("How it ends", {"fields": ["timer", "instant", "stubborn", "outlasts_falling"]}),
    ]
    list_display = ["name", "rulebook", "kind", "nature", "in_play"]
    search_fields = ["name", "kind", "description"]


@admin.register(Ability)
class AbilityAdmin(RowAdmin):
    form = BlankedForm
    inlines = [AbilityEffectInline]
    fields = ["name", "aliases", "description", "position", "retired"]
    list_display = ["name", "rulebook", "in_play"]
    search_fields = ["name", "description"]
