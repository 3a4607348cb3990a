"""The admin's page for how a monster's values are worked out."""

from dataclasses import replace

from django.contrib import admin

from rules.admin.forms import FORMS, RowForm
from rules.admin.rows import RowAdmin
from rules.engine.errors import Refused
from rules.engine.formulas import name_key
from rules.engine.monsters import rows as engine
from rules.engine.monsters.facts import Facts
from rules.engine.monsters.monster import Monster
from rules.engine.monsters.profile import Profile
from rules.models import MonsterValue


class MonsterValueForm(RowForm):
    def adapt(self) -> None:
        self.offer_rows("table", self.rules.tables)
        if name := self.fields.get("name"):
            name.help_text = "A statistic, HP, MP, XP or Gil; or a new name for formulas to use."

    def clean(self) -> None:
        super().clean()
        if self.errors or self.cleaned_data["retired"]:
            return
        name, formula, table = map(self.cleaned_data.__getitem__, ("name", "formula", "table"))
        if formula and table:
            self.add_error("table", "It has a formula. Leave one of the two empty.")
            return
        key = self.instance.key or name_key(name)
        row = engine.MonsterValue(key=key, name=name, formula=formula, table=table)
        facts = Facts(replace(self.rules, monster_values={**self.rules.monster_values, key: row}))
        try:
            if fact := facts.find(name) or facts.find(key):
                Profile(facts, Monster(name="", facts={"level": "1"})).worked(fact)
        except Refused as refusal:
            self.add_error("formula", str(refusal))


FORMS[MonsterValue] = MonsterValueForm


@admin.register(MonsterValue)
class MonsterValueAdmin(RowAdmin):
    form = MonsterValueForm
    fields = ["name", "formula", "table", "position", "retired"]
    list_display = ["name", "rulebook", "formula", "in_play"]
    search_fields = ["name", "formula"]
