"""The part of the builder that every system has."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from characters.builder.start import Start, pack, unpack
from characters.models import Character
from characters.web.actions import PageForm
from characters.web.fields import WholeNumber, Words
from rules.engine.changes import Change, merge
from rules.engine.errors import Refused
from rules.engine.names import ATTRIBUTE_NAMES
from rules.engine.sheet import HIGHEST_AMOUNT, HIGHEST_LEVEL, HIGHEST_SCORE, Sheet


@dataclass(frozen=True)
class BuildRow:
    """One thing to choose, and what comes of the choice."""

    name: str
    field: forms.BoundField
    hint: str = ""
    result: str = ""
    was: str = ""
    """The result before this advance, if it differs."""
    picked: bool = False


class BuildForm(PageForm):
    step_template: ClassVar[str]
    behind = False
    """Whether the sheet has changes from elsewhere that this form does not show."""
    seen = forms.CharField(widget=forms.HiddenInput, label="The form")

    def __init__(self, character: Character, data: QueryDict | None = None) -> None:
        super().__init__(data.copy() if data else None, use_required_attribute=False)
        self.character, self.draft = character, character.draft
        now = Start(character.name, character.sheet)
        self.start = unpack(character, data.get("seen", "")) if data else now
        self.sheet = self.start.sheet
        self.book, self.system = character.campaign.book, character.system
        self.initial["seen"] = pack(character, now)
        sheet = self.sheet
        if self.draft:
            self.fields["name"] = Words(initial=character.name)
            self.fields["level"] = WholeNumber(1, HIGHEST_LEVEL, initial=sheet.level)
            self.fields["gil"] = self._amount("Gil", sheet.gil)
        self.fields["max_hp"] = self._amount("Maximum HP", sheet.max_hp)
        self.fields["max_mp"] = self._amount("Maximum MP", sheet.max_mp)
        for name in self.system.attributes:
            field = WholeNumber(0, HIGHEST_SCORE, label=ATTRIBUTE_NAMES[name])
            field.initial = sheet.attributes[name]
            lowest = self.system.lowest_attribute if self.draft else field.initial
            field.widget.attrs["data-lowest"] = lowest
            self.fields[name] = field
        self.add_fields()

    def _amount(self, label: str, value: int) -> WholeNumber:
        return WholeNumber(0, HIGHEST_AMOUNT, label=label, initial=value or None, required=False)

    def add_fields(self) -> None:
        raise NotImplementedError

    def choose(self, sheet: Sheet) -> Sheet:
        """The sheet with this step's own choices on it."""
        raise NotImplementedError

    def value(self, name: str, otherwise: Any) -> Any:
        """A field's answer, or `otherwise` if the form has no such field or no valid answer."""
        return self.cleaned_data.get(name, otherwise)

    @cached_property
    def shown(self) -> Sheet:
        """The build as this form has it, whatever has happened to the sheet since."""
        if not self.is_bound:
            return self.sheet
        self.is_valid()
        sheet = self.sheet
        attributes = {name: self.value(name, score) for name, score in sheet.attributes.items()}
        return self.choose(
            replace(
                sheet,
                attributes=attributes,
                level=self.value("level", sheet.level),
                gil=self.value("gil", sheet.gil) or 0,
                max_hp=self.value("max_hp", sheet.max_hp) or 0,
                max_mp=self.value("max_mp", sheet.max_mp) or 0,
            )
        )

    def merged_into(self, sheet: Sheet) -> tuple[Sheet, list[Change]]:
        """This form's changes on the sheet as it is now, and those that overwrite later ones."""
        return merge(self.sheet, self.shown, sheet)

    def build(self, sheet: Sheet) -> tuple[Sheet, list[Change]]:
        merged, clashes = self.merged_into(sheet)
        # A level that was granted after this form was made is still to come.
        completed = self.sheet.level_ups if "done" in self.data else 0
        return replace(
            merged,
            level_ups=max(sheet.level_ups - completed, 0),
            hp=0 if sheet.fallen else _follow(sheet.hp, sheet.max_hp, merged.max_hp, least=1),
            mp=_follow(sheet.mp, sheet.max_mp, merged.max_mp, least=0),
        ), clashes

    @cached_property
    def result(self) -> Sheet:
        return self.build(self.character.sheet)[0]

    @property
    def new_name(self) -> str:
        name: str = self.value("name", self.start.name)
        return "" if name == self.start.name else name

    def saved(self, character: Character) -> None:
        """Goes on from what was saved."""
        seen = pack(character, Start(self.new_name or self.start.name, self.shown))
        self.repost(seen=seen)
        self.behind = unpack(character, seen) != Start(character.name, character.sheet)

    def rating(self, sheet: Sheet, ref: str) -> str:
        try:
            return self.system.rating_format.format(self.system.rating(self.book, sheet, ref).value)
        except Refused:
            return ""

    def skill_row(self, ref: str, field: str, hint: str, *, picked: bool) -> BuildRow:
        now, before = self.rating(self.result, ref), self.rating(self.sheet, ref)
        was = before if not self.draft and before != now else ""
        return BuildRow(self.system.name(self.book, ref), self[field], hint, now, was, picked)

    def attribute_hint(self, name: str) -> str:
        return ""

    @property
    def attribute_rows(self) -> list[BuildRow]:
        return [
            BuildRow(f"{ATTRIBUTE_NAMES[name]} ({name})", self[name], self.attribute_hint(name))
            for name in self.system.attributes
        ]


def _follow(current: int, old: int, new: int, least: int) -> int:
    """Current HP or MP moves with its maximum, so that the damage taken stays the same."""
    return min(max(current + new - old, least), new)
