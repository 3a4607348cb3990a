"""The forms of a use, of what it asks for, and of what it costs and brings."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.forms import Textarea

from rules.admin.forms import FORMS, RowForm
from rules.admin.formula_field import FormulaField, as_errors
from rules.engine import rulebook as engine
from rules.engine.columns import columns, is_number
from rules.engine.errors import Refused
from rules.engine.fight_uses.rows import InFight
from rules.engine.formula_checks import checked, use_names
from rules.engine.formulas import is_name, name_key, parse
from rules.engine.inputs import is_counted, number_names
from rules.engine.made_items import FORMULAS, traits_in
from rules.engine.names import tidy
from rules.engine.payouts import MARGIN, is_certain, uses_margin
from rules.engine.picks import ITEM_COLUMNS, PICKED, column_names
from rules.engine.reward_text import AIMS, WHENS
from rules.engine.rulebook import ITEMS, NAMED, Verb, What, When
from rules.engine.wording import listed
from rules.models import Choice, Input, Reward, Skill, Use
from rules.models.rewards import KINDS

EXTREMES = (When.CRITICAL, When.BOTCH, When.PLAIN_SUCCESS, When.PLAIN_FAILURE)
COUNTED = (What.GIL, What.HP, What.MP, What.XP, What.NUMBER)
NOT_ONE_TAP = "A plain roll is one tap on Roll, so it cannot {}."


@dataclass(frozen=True)
class Further:
    """The names that a use adds to a formula's, as they stand when it is checked or shown."""

    form: "UsePartForm"
    always: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[str]:
        retired = "retired" in self.form.fields and self.form["retired"].value()
        inputs = self.form.rows("inputs", retired=bool(retired))
        rows = [_input_of(row) for row in inputs]
        asked = [row.name for row in rows if is_counted(row)]
        asked += [name for row in rows for name in column_names(self.form.rules, row).values()]
        kept = [row["thing"] for row in self.form.rows("rewards") if row["what"] == What.NUMBER]
        return iter(dict.fromkeys(filter(None, map(tidy, (*asked, *self.always, *kept)))))


def _input_of(values: Mapping[str, Any]) -> engine.Input:
    """With the fields that decide what formulas can name."""
    fields = {name: values.get(name, "") for name in ("name", "kind", "table", "optional")}
    return engine.Input(key="", **fields)


class UsePartForm(RowForm):
    page_use: Use | None = None
    """On a use's page, the use, which a new row does not have yet."""

    @property
    def use(self) -> Any:
        return self.page_use or self.instance.use

    def rows(self, table: str, *, retired: bool = False) -> list[Mapping[str, Any]]:
        """One of the use's tables, as it would be saved."""
        if formset := vars(self.use).get("formsets", {}).get(table):
            rows = [{each.name: each.value() for each in form} for form in formset]
            rows = [{n: "" if value is None else value for n, value in r.items()} for r in rows]
            rows = [r for form, r in zip(formset, rows, strict=True) if _is_kept(form)]
        else:
            skill = self.rules.skills.get(self.use.skill.key)
            uses = (use for use in (skill.uses if skill else ()) if use.key == self.use.key)
            rows = [vars(row) for use in uses for row in getattr(use, table)]
        return [row for row in rows if retired or not row["retired"]]

    def formula(self, name: str, *always: str, dice: bool = False) -> None:
        options = {"rulebook": self.rulebook, "rules": self.rules, "required": False}
        self.swap(name, FormulaField, dice=dice, of_use=True, **options)
        if field := self.fields.get(name):
            field.further = Further(self, always)  # type: ignore[attr-defined]

    def ignore(self, name: str, fields: Mapping[Any, Any]) -> None:
        """Tells the page which other fields each of a field's choices has no need of."""
        if field := self.fields.get(name):
            field.widget.attrs["data-ignores"] = json.dumps(fields)


def _is_kept(form: Any) -> bool:
    blank = form.empty_permitted and not (form.is_bound and form.has_changed())
    return not (blank or form["DELETE"].value())


class UseForm(UsePartForm):
    new_under: Skill | None = None

    @property
    def use(self) -> Any:
        return self.instance

    def adapt(self) -> None:
        if self.new_under:
            self.instance.skill = self.new_under
        system = self.system
        self.offer("kind", [(k.value, text) for k, text in system.use_kinds.items()], required=True)
        self.ignore("kind", {key: each.ignored_fields for key, each in system.procedures.items()})
        self.offer_rows("support", self.rules.supports)
        self.offer("target", [(aim.value, text) for aim, text in AIMS.items()])
        self.offer("counts_as", [(key, each.label) for key, each in system.activities.items()])
        self.formula("difficulty")
        self.formula("days")
        self.formula("hours")
        if fixed := self.fields.get("difficulty"):
            fixed.help_text = f"A formula for the {system.scale.column}. The roller picks none."
        if blind := self.fields.get("blind"):
            blind.label, blind.help_text = "Secrecy", "Only GMs see how a Blind roll went."
            blind.widget.choices = [
                ("unknown", "As the skill says"),
                ("true", "Blind"),
                ("false", "Everyone"),
            ]

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data.get("in_fight") == InFight.TICK:
            self.require("statuses", "Name the statuses that offer it.")
        if "kind" not in data or not data.get("plain"):
            return
        aimed = data.get("target") or any(row["on_target"] for row in self.rows("rewards"))
        if not self.system.procedures[data["kind"]].one_tap:
            self.add_error("plain", "This kind of use needs more than one tap on Roll.")
        elif aimed or self.rows("inputs"):
            self.add_error("plain", NOT_ONE_TAP.format("ask a question or have a target"))
        elif data.get("difficulty"):
            self.add_error("plain", "GMs ask for the plain roll, so its difficulty is not fixed.")


class InputForm(UsePartForm):
    def adapt(self) -> None:
        self.offer_rows("table", self.rules.tables)
        self.ignore("kind", {kind: _unasked(kind) for kind in KINDS})
        if name := self.fields.get("name"):
            name.help_text = "The roller reads this, and a formula calls a number by it."
            name.widget.attrs["data-formula-name"] = ""

    def clean(self) -> None:
        super().clean()
        name, kind, lowest, highest = map(
            self.cleaned_data.get, ("name", "kind", "lowest", "highest")
        )
        if name and name_key(name) in ("amount", "target"):
            self.add_error("name", f"In a reward’s words, {{{name}}} already has a meaning.")
        elif name and kind and is_counted(_input_of(self.cleaned_data)):
            if not is_name(name):
                self.add_error(
                    "name", "Formulas need words that start with a letter, and no signs."
                )
            elif name_key(name) in map(name_key, (*use_names(self.rules), MARGIN)):
                self.add_error("name", f"In a formula, {name} already has a meaning. Add a word.")
        if kind == "number" and lowest is not None and highest is not None and highest < lowest:
            self.add_error("highest", "It cannot be less than the lowest.")
        if kind == "table":
            self.require("table", "Choose the table.")

    def clean_having(self) -> str:
        with as_errors():
            for name in columns(self.cleaned_data["having"]):
                if name_key(name) not in ITEM_COLUMNS:
                    raise Refused(f"An item has no {name}. It has {listed(ITEM_COLUMNS)}.")
        return str(self.cleaned_data["having"])


def _unasked(kind: str) -> list[str]:
    needed = {
        "table": kind == "table",
        "having": kind in ("item", "ware"),
        "lookup": kind in PICKED,
        **dict.fromkeys(("lowest", "highest"), kind == "number"),
    }
    return [name for name, is_needed in needed.items() if not is_needed]


class ChoiceForm(RowForm):
    def adapt(self) -> None:
        if field := self.fields.get("values"):
            field.widget = Textarea({"rows": 2})

    def clean_values(self) -> str:
        """A new line also starts a new column."""
        text = "; ".join(line.strip("; ") for line in self.cleaned_data["values"].splitlines())
        with as_errors():
            for name, value in columns(text).items():
                if not value:
                    raise Refused(f"Give “{name}” a value, after an equals sign.")
                if "=" in value:
                    raise Refused(f"Put a semicolon between the columns in “{name} = {value}”.")
                # It would pass for words, which count as 1.
                numeric = (
                    re.fullmatch(r"[+−–-]? ?[\d., ]+%?", value) or name_key(name) == "modifier"
                )
                if numeric and not is_number(value):
                    raise Refused(f"{name} must be a whole number, written in digits alone.")
        return text


class RewardForm(UsePartForm):
    def adapt(self) -> None:
        self.formula("amount", MARGIN, dice=True)
        if amount := self.fields.get("amount"):
            number = "level" if self.system.status_levels else "timer"
            amount.help_text += f" For an item it is how many, and for a status its {number}."
        self.formula("margin_from")
        self.formula("margin_below")
        if "botch" not in self.system.rule_fields["skill"] and "when" in self.fields:
            choices = [pair for pair in WHENS.items() if pair[0] not in EXTREMES]
            self.fields["when"].choices = choices  # type: ignore[attr-defined]
        self.ignore("when", {When.ALWAYS: ["margin_from", "margin_below"]})
        self.ignore("what", {what: _unneeded(what) for what in What})

    def clean_traits(self) -> str:
        known = [*use_names(self.rules), *Further(self)]
        with as_errors():
            for name, value in traits_in(self.cleaned_data["traits"]).items():
                if name in FORMULAS:
                    checked(self.rules, value, dice=False, further=known)
        return str(self.cleaned_data["traits"])

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        what = data.get("what")
        if what in NAMED:
            self.require("thing", "Say which one.")
        if what in COUNTED:
            self.require("amount", "Say how much.")
        if what == What.WORDS and not data.get("owed"):
            self.require("text", "Write the words, or a to-do for the GM.")
        if what == What.REFUSAL:
            self._clean_refusal()
        if data.get("for_gm") and what != What.WORDS:
            self.add_error("for_gm", "Players see what changes a sheet. Add a row of only words.")
        if data.get("amount") and uses_margin(parse(data["amount"])):
            if what != What.WORDS and data.get("verb") in (Verb.PAY, Verb.NEED):
                self.add_error("amount", "What must be in hand is known before there is a margin.")
            elif self._is_untested():
                self.add_error("amount", "This kind of use has no check, and so no margin.")
        needs_check = data.get("when") in (When.FAILURE, *EXTREMES)
        if needs_check and self._is_untested() and not data.get("retired"):
            self.add_error("when", "This kind of use has no check, so it always succeeds.")
        if self._misses_every_margin():
            self.add_error("margin_below", "No margin is at least the one and less than the other.")

    def _clean_refusal(self) -> None:
        self.require("text", "Say why the roll is refused.")
        if not is_certain(parse(self.cleaned_data.get("amount") or "1")):
            self.add_error("amount", "A refusal comes before any die is cast.")

    def _is_untested(self) -> bool:
        procedure = self.system.procedures.get(self.use.kind)
        return bool(procedure and procedure.takes_rows and not procedure.tested)

    def _misses_every_margin(self) -> bool:
        """For every character: one that names a sheet's values may suit some."""
        least, below = map(self.cleaned_data.get, ("margin_from", "margin_below"))
        with suppress(Refused):
            numbers = number_names(self.rules)
            ends = [parse(text).work_out(numbers).value for text in (least or "0", below or "")]
            return ends[1] <= max(ends[0], 0)
        return False


def _unneeded(what: What) -> list[str]:
    needed = {
        "thing": what in NAMED,
        "note": what in ITEMS,
        "traits": what in (What.ITEM, What.GEAR),
        "when": what is not What.REFUSAL,
        "for_gm": what is What.WORDS,
        "verb": what not in (What.WORDS, What.REFUSAL),
    }
    return [name for name, is_needed in needed.items() if not is_needed]


FORMS.update({Use: UseForm, Input: InputForm, Reward: RewardForm, Choice: ChoiceForm})
