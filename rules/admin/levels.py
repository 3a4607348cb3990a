"""The admin's pages for level formulas and traits."""

from copy import copy
from typing import Any

from django import forms
from django.contrib import admin

from rules.admin.forms import FORMS, LinesField, RowForm
from rules.admin.formula_field import FormulaField
from rules.admin.hints import did_you_mean
from rules.admin.inlines import FoldsInline
from rules.admin.rows import RowAdmin
from rules.clashes import clashes
from rules.engine.errors import Refused
from rules.engine.formulas import name_key, parse
from rules.engine.levels.formulas import JOB_DICE, JOB_NAMES
from rules.engine.levels.rows import ROLLED
from rules.engine.sheet import Slot
from rules.engine.statistics import without_dice
from rules.engine.traits import rows as engine
from rules.engine.traits.effects import POINTS
from rules.engine.traits.held import PRICE, picks_of, price_words
from rules.engine.traits.rows import Changes
from rules.models import LevelFormula, Trait, TraitEffect

_NO_AMOUNT = (
    *(Changes.NO_ATTRIBUTES, Changes.APTITUDE, Changes.NO_APTITUDE, Changes.AMBIDEXTROUS),
    *(Changes.NO_SLOT, Changes.WEAPON_ATTRIBUTE, Changes.STATUS),
)


class LevelFormulaForm(RowForm):
    def adapt(self) -> None:
        further = JOB_NAMES if self.rules.jobs else ()
        self.swap(
            "formula", FormulaField, rulebook=self.rulebook, rules=self.rules, further=further
        )

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data, formula = self.cleaned_data, parse(self.cleaned_data["formula"])
        rolls = formula.dice or set(map(name_key, JOB_DICE)) & set(map(name_key, formula.names))
        if rolls and data["gives"] not in ROLLED:
            self.add_error("formula", "Only HP and MP are rolled, so this cannot have dice.")
        if self.alone:
            row = copy(self.instance)
            row.gives, row.from_level, row.retired = map(
                data.get, ("gives", "from_level", "retired")
            )
            for clash in clashes(LevelFormula, [*row.siblings(), row]):
                if row in clash.rows:
                    self.add_error("from_level", clash.message)


class TraitForm(RowForm):
    def adapt(self) -> None:
        for name in ("prices", "options"):
            self.swap(name, LinesField, required=False, max_length=3000)

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data, book = self.cleaned_data, self.rules
        if data["picks"] and data["options"]:
            self.add_error("options", "It already picks from a list. Leave one of the two empty.")
            return
        trait = engine.Trait(key="", name="", picks=data["picks"], options=tuple(data["options"]))
        known = {
            name_key(word): word
            for job in (*book.jobs, "")
            for pick in (*picks_of(book, trait), "")
            for word in price_words(book, trait, job, pick)
        }
        for line in data["prices"]:
            if not (found := PRICE.fullmatch(line)):
                self.add_error("prices", f"“{line}” should be like “Mage: -1” or “Bard: barred”.")
            # A die may be that of a class of weapon which is yet to be added.
            elif name_key(found["who"]) not in known and trait.picks != "weapon_classes":
                hint = did_you_mean(found["who"], dict.fromkeys(known.values(), ""))
                self.add_error("prices", f"Nothing here is called {found['who']}. {hint}".strip())


class TraitEffectForm(RowForm):
    def clean_amount(self) -> str:
        text: str = self.cleaned_data["amount"]
        try:
            without_dice(parse(text or "0")).names_in([POINTS], f"It can name only {POINTS}.")
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return text

    def clean(self) -> None:
        super().clean()
        changes, subject = self.cleaned_data.get("changes"), self.cleaned_data.get("subject")
        if changes and changes not in _NO_AMOUNT:
            self.require("amount", "Say by how much.")
        if changes == Changes.WEAPON_ATTRIBUTE:
            self.require("subject", "Name the attribute.")
        known = self._subjects(changes)
        if subject and known and name_key(subject) not in map(name_key, (*known, *known.values())):
            hint = did_you_mean(subject, known)
            self.add_error("subject", f"Nothing here is called {subject}. {hint}".strip())

    def _subjects(self, changes: Any) -> dict[str, str]:
        match changes:
            case Changes.STATISTIC | Changes.NO_ATTRIBUTES:
                return {key: row.name for key, row in self.rules.statistics.items()}
            case Changes.SKILL_PRICE | Changes.APTITUDE | Changes.NO_APTITUDE:
                return {key: row.name for key, row in self.rules.categories.items()}
            case Changes.NO_SLOT:
                return {slot.value: "" for slot in Slot}
            case Changes.WEAPON_ATTRIBUTE:
                return dict.fromkeys(self.system.attributes_in(self.rules), "")
        return {}


FORMS.update({LevelFormula: LevelFormulaForm, Trait: TraitForm, TraitEffect: TraitEffectForm})


@admin.register(LevelFormula)
class LevelFormulaAdmin(RowAdmin):
    form = LevelFormulaForm
    fieldsets = [(None, {"fields": ["gives", "from_level", "formula", "retired"]})]
    list_display = ["gives", "rulebook", "from_level", "formula", "in_play"]
    ordering = [*RowAdmin.ordering[:2], "gives", "from_level"]
    search_fields = ["formula"]


class EffectInline(FoldsInline):
    model = TraitEffect
    form = TraitEffectForm
    fields = ["changes", "subject", "amount", "position", "retired"]


@admin.register(Trait)
class TraitAdmin(RowAdmin):
    form = TraitForm
    inlines = [EffectInline]
    fieldsets = [
        (None, {"fields": ["name", "description", "points", "prices", "position", "retired"]}),
        ("What the player picks", {"fields": ["picks", "options", "repeatable"]}),
    ]
    list_display = ["name", "rulebook", "points", "in_play"]
    search_fields = ["name", "description"]
