"""The form that every rule row has, which refuses what its system cannot use, and small ones."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from django import forms

from rules.admin.odds import Preview
from rules.clashes import clashes
from rules.engine import rulebook as engine
from rules.engine.attributes import full_names
from rules.engine.names import fold, tidy
from rules.engine.row import Row as FrozenRow
from rules.engine.systems import SYSTEMS
from rules.loader import frozen
from rules.models import Band, Bonus, CostStep, Job, Rest, Rulebook, Skill, Support, Task, Use

# No page shows these, and a workbook cannot hold them.
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")

BLANK = ("", "—")


class LinesField(forms.CharField):
    """A list of short names, typed one on each line."""

    widget = forms.Textarea(attrs={"rows": 4})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        lines = [tidy(line) for line in super().clean(self.prepare_value(value)).splitlines()]
        if any(len(line) > 60 for line in lines):
            raise forms.ValidationError("Put one on each line, in 60 characters or fewer.")
        return list({fold(line): line for line in lines if line}.values())

    def has_changed(self, initial: Any, data: Any) -> bool:
        return list(initial or []) != (data or "").splitlines()


class ParagraphField(forms.CharField):
    """Browsers send line ends as CR LF, which would make an untouched text look edited."""

    def to_python(self, value: Any) -> str:
        return re.sub(r"\r\n?", "\n", super().to_python(value) or "")


class RowForm(forms.ModelForm):
    rulebook: Rulebook
    """Set on the class by whoever builds the form, since a new row has none of its own yet."""

    alone = False
    """Whether the row is saved without the rest of its table, and so must be checked with it."""

    def __init__(self, *args: Any, drafted: engine.Rulebook | None = None, **kwargs: Any) -> None:
        """`drafted` stands in for the stored rules, and lets a row refer to a retired one."""
        super().__init__(*args, **kwargs)
        self.system = SYSTEMS[self.rulebook.system]
        self.rules = drafted or frozen(self.rulebook)
        self.offers_retired = drafted is not None
        for name in self.fields.keys() & {"description", "note"}:
            old: Any = self.fields[name]
            self.swap(
                name, ParagraphField, required=False, max_length=old.max_length, widget=old.widget
            )
        if "description" in self.fields:
            listing = ", or {bonuses} to list its bonuses" * isinstance(self.instance, Support)
            example = next(iter(self.rules.numbers), "key")
            quoting = f" Write a number’s key in braces, as in {{{example}}}, to quote it{listing}."
            self.fields["description"].help_text += quoting
        if self.instance._state.adding and self.instance.parent_field == "rulebook":
            self.instance.rulebook_id = self.rulebook.pk
        for name in self.fields.keys() & {"aliases", "lasting", "samples"}:
            self.swap(name, LinesField, required=False, max_length=3000)
        for name in self.fields.keys() & self.system.rule_help.keys():
            if isinstance(self.instance, Skill | Use):
                self.fields[name].help_text = self.system.rule_help[name]
        self.adapt()

    def adapt(self) -> None:
        """Fits the fields to the rulebook."""

    def clean_name(self) -> str:
        return tidy(self.cleaned_data["name"])

    def clean(self) -> None:
        super().clean()
        for name, value in list(self.cleaned_data.items()):
            texts = value if isinstance(value, list) else [value]
            if any(isinstance(text, str) and UNPRINTABLE.search(text) for text in texts):
                self.add_error(name, "This has an invisible control character. Type it afresh.")
        if self.alone and "name" in self.cleaned_data:
            row = self.instance
            compared = self.cleaned_data.keys() & {"name", "plain", "retired"}
            row = type(row)(
                pk=row.pk,
                **{f"{row.parent_field}_id": row.parent_id},
                **{name: self.cleaned_data[name] for name in compared},
            )
            for clash in clashes(type(row), [*row.siblings(), row]):
                if row in clash.rows:
                    self.add_error(clash.field, clash.message)

    def swap(self, name: str, field_class: type[forms.Field], **options: Any) -> None:
        if old := self.fields.get(name):
            kept = {"label": old.label, "help_text": old.help_text, "initial": old.initial}
            self.fields[name] = field_class(**(kept | options))

    def offer(self, name: str, choices: Iterable[tuple[str, str]], required: bool = False) -> None:
        self.swap(name, forms.ChoiceField, choices=[BLANK, *choices], required=required)

    def offer_rows(self, name: str, rows: Mapping[str, FrozenRow], required: bool = False) -> None:
        """A retired row is offered only to the row that already refers to it."""
        current = getattr(self.instance, name)

        # Listed only when they are read, since an import makes a form for each of its rows.
        def choices() -> Iterator[tuple[str, str]]:
            yield BLANK
            for key, row in rows.items():
                if not row.retired or key == current or self.offers_retired:
                    yield key, row.name

        self.swap(name, forms.ChoiceField, choices=choices, required=required)

    def offer_attributes(self, name: str, required: bool = False) -> None:
        own = {short: FrozenRow(key=short, name=short) for short in self.system.attributes}
        added = {short: replace(row, name=short) for short, row in self.rules.attributes.items()}
        self.offer_rows(name, {**own, **added}, required)

    def require(self, name: str, message: str) -> None:
        if name in self.cleaned_data and self.cleaned_data[name] in ("", None, False):
            self.add_error(name, message)


class SkillForm(RowForm):
    def adapt(self) -> None:
        self.offer_rows("category", self.rules.categories, required=True)
        self.offer_attributes("attribute", required=True)
        self.offer_rows("opposed_by", self.rules.skills)
        others = {key: row for key, row in self.rules.skills.items() if key != self.instance.key}
        self.offer_rows("stand_in", others)

    def clean_name(self) -> str:
        name = super().clean_name()
        stats = [each for names in full_names(self.rules).items() for each in names]
        if fold(name) in map(fold, stats):
            raise forms.ValidationError("That is an attribute's name. A sheet would have it twice.")
        if "(" in name or ")" in name:
            raise forms.ValidationError(
                "Leave out the brackets: on a sheet they hold a specialisation, as in Lore (Magic)."
            )
        return name

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data.get("carry_over"):
            self.require("opposed_by", "Choose the skill whose roll takes the carry-over.")
        if data.get("free_rating") and data.get("specialised"):
            self.require("free_specialisation", "Say which specialisation is free.")
        if data.get("free_specialisation"):
            self.require("specialised", "Only a specialised skill has a free specialisation.")
        if data.get("stand_in"):
            self.require("stand_in_when", "Say when the other skill may stand in.")


class TaskForm(RowForm):
    previews: Mapping[int, Preview] = {}

    @property
    def preview(self) -> Preview | None:
        typed = str(self["number"].value())
        return self.previews.get(int(typed)) if re.fullmatch(r"[+-]?\d{1,3}", typed) else None

    def adapt(self) -> None:
        scale = self.system.scale
        self.swap(
            "number",
            forms.IntegerField,
            label=scale.column,
            help_text=scale.meaning,
            min_value=scale.lowest,
            max_value=scale.highest,
        )


class BandForm(TaskForm):
    def clean(self) -> None:
        super().clean()
        lowest, number, highest = map(self.cleaned_data.get, ("lowest", "number", "highest"))
        if lowest or highest:
            self.require("lowest", "Give both ends of the range, or neither.")
            self.require("highest", "Give both ends of the range, or neither.")
        if lowest and number and highest and not lowest <= number <= highest:
            self.add_error("number", f"It must lie in the range, from {lowest} to {highest}.")


class CostStepForm(RowForm):
    def adapt(self) -> None:
        # A step's key is made from its level, and a release finds it by that.
        if "level" in self.fields and not self.instance._state.adding:
            self.fields["level"].disabled = True


class BonusForm(RowForm):
    def adapt(self) -> None:
        kinds = [
            (engine.BonusKind.POINTS.value, "Adds to the percentage"),
            (engine.BonusKind.EVADE.value, "Adds the equipped weapon's Evade bonus"),
            (engine.BonusKind.HALF_COST.value, "Halves a use's price in gil, for a harder roll"),
        ]
        self.offer("kind", kinds, required=True)
        self.offer_rows("skill", self.rules.skills)
        self.offer_attributes("attribute")
        self.offer_attributes("stat")
        activities = {key: each.label for key, each in self.system.activities.items()}
        kinds = [(kind.value, text) for kind, text in self.system.use_kinds.items()]
        self.offer("during", [*activities.items(), *kinds])

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if sum(bool(data.get(name)) for name in ("skill", "attribute", "unchosen")) != 1:
            self.add_error(
                None, "Choose just one: a skill, a stat's skills or the unchosen skills."
            )
        if data.get("kind") == engine.BonusKind.HALF_COST and not data.get("during"):
            self.add_error("during", "Choose what it is for, such as only while making an item.")


class JobForm(RowForm):
    def adapt(self) -> None:
        self.offer_rows("affinity", self.rules.categories)
        self.offer_rows("expertise_skill", self.rules.skills)
        self.offer_attributes("expertise_attribute")


class RestForm(RowForm):
    def adapt(self) -> None:
        self.offer_rows("skill", self.rules.skills)


FORMS: dict[Any, type[RowForm]] = {
    Skill: SkillForm,
    Task: TaskForm,
    Band: BandForm,
    CostStep: CostStepForm,
    Bonus: BonusForm,
    Job: JobForm,
    Rest: RestForm,
}
