"""The admin's page for level formulas."""

from copy import copy

from django.contrib import admin

from rules.admin.forms import FORMS, RowForm
from rules.admin.formula_field import FormulaField
from rules.admin.rows import RowAdmin
from rules.clashes import clashes
from rules.engine.formulas import name_key, parse
from rules.engine.levels.formulas import JOB_DICE, JOB_NAMES
from rules.engine.levels.rows import ROLLED
from rules.models import LevelFormula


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


FORMS[LevelFormula] = LevelFormulaForm


@admin.register(LevelFormula)
class LevelFormulaAdmin(RowAdmin):
    form = LevelFormulaForm
    fields = ["gives", "from_level", "formula", "retired"]
    list_display = ["gives", "rulebook", "from_level", "formula", "in_play"]
    ordering = [*RowAdmin.ordering[:2], "gives", "from_level"]
    search_fields = ["formula"]
