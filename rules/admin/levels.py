"""The admin's pages for level formulas and traits."""

from copy import copy

from django.contrib import admin

from rules.admin.alterations import EffectInline
from rules.admin.forms import FORMS, LinesField, RowForm
from rules.admin.formula_field import FormulaField
from rules.admin.hints import did_you_mean
from rules.admin.rows import RowAdmin
from rules.clashes import clashes
from rules.engine.formulas import name_key, parse
from rules.engine.levels.formulas import JOB_DICE, JOB_NAMES
from rules.engine.levels.rows import ROLLED
from rules.engine.traits import rows as engine
from rules.engine.traits.held import PRICE, picks_of, price_words
from rules.models import LevelFormula, Trait, TraitEffect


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


FORMS.update({LevelFormula: LevelFormulaForm, Trait: TraitForm})


@admin.register(LevelFormula)
class LevelFormulaAdmin(RowAdmin):
    form = LevelFormulaForm
    fieldsets = [(None, {"fields": ["gives", "from_level", "formula", "retired"]})]
    list_display = ["gives", "rulebook", "from_level", "formula", "in_play"]
    ordering = [*RowAdmin.ordering[:2], "gives", "from_level"]
    search_fields = ["formula"]


class TraitEffectInline(EffectInline):
    model = TraitEffect


@admin.register(Trait)
class TraitAdmin(RowAdmin):
    form = TraitForm
    inlines = [TraitEffectInline]
    fieldsets = [
        (None, {"fields": ["name", "description", "points", "prices", "position", "retired"]}),
        ("What the player picks", {"fields": ["picks", "options", "repeatable"]}),
    ]
    list_display = ["name", "rulebook", "points", "in_play"]
    search_fields = ["name", "description"]
