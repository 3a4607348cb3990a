"""The forms of the catalogue's rows."""

import re
from typing import Any

from django import forms

from rules.admin.forms import FORMS, RowForm
from rules.admin.formula_field import FormulaField
from rules.compound import bonus_in, line_of, parts
from rules.engine.formulas import name_key
from rules.engine.names import LONGEST_NAME, find_specialised, fold, spelling
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import HIGHEST_SCORE
from rules.engine.statistics import bonus_names
from rules.models import Spell, Ware, WeaponClass
from rules.models.catalogue import HIGHEST_TIER

MOST_PARTS = 20
OF_THE_TARGET = ("Target Level", "Target HP", "Target Max HP", "Target MP", "Target Max MP")


class NamesField(forms.CharField):
    """Several values on one line, with commas between them."""

    def prepare_value(self, value: Any) -> Any:
        return line_of(value) if isinstance(value, list | dict) else value

    def clean(self, value: Any) -> Any:
        found = parts(super().clean(self.prepare_value(value)))
        if len(found) > MOST_PARTS or any(len(part) > LONGEST_NAME for part in found):
            raise forms.ValidationError(f"Give at most {MOST_PARTS}, with commas between them.")
        return self.read(found)

    def read(self, found: list[str]) -> Any:
        return list({fold(part): part for part in found}.values())

    def has_changed(self, initial: Any, data: Any) -> bool:
        return parts(self.prepare_value(initial) or "") != parts(self.prepare_value(data) or "")


class ScalesField(NamesField):
    def read(self, found: list[str]) -> list[int]:
        numbers = " ".join(found).split()
        if len(numbers) > HIGHEST_TIER or not all(re.fullmatch("[0-9]{1,3}", n) for n in numbers):
            raise forms.ValidationError(f"Give up to {HIGHEST_TIER} whole numbers: 2, 3, 5.")
        return [int(number) for number in numbers]


class BonusesField(NamesField):
    def __init__(self, *, rules: Rulebook, **options: Any) -> None:
        super().__init__(**options)
        self.rules = rules

    def read(self, found: list[str]) -> dict[str, int]:
        names, bonuses = bonus_names(self.rules), dict[str, int]()
        for part in found:
            if not (bonus := bonus_in(part)):
                raise forms.ValidationError(f"“{part}” is no bonus. Write one as +5 ARM.")
            name = names.get(name_key(bonus[0])) or spelling(bonus[0], bonuses)
            bonuses[name] = bonuses.get(name, 0) + bonus[1]
            if abs(bonuses[name]) > HIGHEST_SCORE:
                raise forms.ValidationError(f"A bonus is at most {HIGHEST_SCORE}, up or down.")
        return {name: amount for name, amount in sorted(bonuses.items()) if amount}


class CheckField(FormulaField):
    """A skill's name, or else a formula."""

    def clean(self, value: Any) -> str:
        text = self.to_python(value)
        if find_specialised(self.rules.skills, text):
            self.run_validators(text)
            return text
        return super().clean(value)


class ActingForm(RowForm):
    def adapt(self) -> None:
        book = {"rulebook": self.rulebook, "rules": self.rules, "required": False}
        self.swap("formula", FormulaField, further=OF_THE_TARGET, **book)
        self.swap("roll", CheckField, dice=False, **book)
        for name in ("statuses", "cures"):
            self.swap(name, NamesField, required=False)

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("effect"):
            self.require("formula", "Say how much, or choose no effect.")
        if self.cleaned_data.get("formula"):
            self.require("effect", "Choose what the formula stands for.")


class WareForm(ActingForm):
    def adapt(self) -> None:
        super().adapt()
        self.swap("bonuses", BonusesField, rules=self.rules, required=False)

    def clean_item_class(self) -> str:
        classes = (row.name for row in self.rules.weapon_classes.values())
        return spelling(self.cleaned_data["item_class"], classes)


class WeaponClassForm(RowForm):
    def adapt(self) -> None:
        self.offer_rows("skill", self.rules.skills)
        self.swap("attribute", FormulaField, rulebook=self.rulebook, rules=self.rules, dice=False)
        self.swap("scales", ScalesField, required=False)


FORMS.update({Ware: WareForm, Spell: ActingForm, WeaponClass: WeaponClassForm})
