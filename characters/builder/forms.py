"""The builder's form: what every character has, and then its system's steps."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.functional import cached_property

from characters.builder.amounts import Gil, Maximum
from characters.builder.attributes import AttributesStep
from characters.builder.bought import BoughtStep
from characters.builder.choices import ChoicesStep
from characters.builder.marked import MarkedStep
from characters.builder.start import Start, pack, unpack
from characters.builder.steps import ListStep, Step
from characters.builder.supports import SupportsStep
from characters.builder.traits import TraitsStep
from characters.models import Character
from characters.web.actions import PageForm
from characters.web.fields import WholeNumber, Words
from rules.engine import build_steps
from rules.engine.advancement import objections, pools, worsened
from rules.engine.changes import Change, merge
from rules.engine.limits import Problem
from rules.engine.numbers import TOP_LEVEL
from rules.engine.sheet import Sheet
from rules.engine.terms import Pool


def _step(form: "BuildForm", rules: build_steps.BuildStep) -> Step[Any]:
    match rules:
        case build_steps.Attributes():
            return AttributesStep(form, rules)
        case build_steps.BoughtSkills():
            return BoughtStep(form, rules)
        case build_steps.MarkedSkills():
            return MarkedStep(form, rules)
        case build_steps.SupportSkills():
            return SupportsStep(form, rules)
        case build_steps.Choices():
            return ChoicesStep(form, rules)


class BuildForm(PageForm):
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
            highest = max(TOP_LEVEL(self.book), sheet.level)
            self.fields["level"] = WholeNumber(1, highest, initial=sheet.level)
        self.purse = Gil(self) if self.draft else None
        self.maximums = [Maximum(self, "hp"), Maximum(self, "mp")]
        self.steps = [_step(self, rules) for rules in self.system.build_steps]
        # Traits change the prices of skills, so they come before the first list.
        lists = (at for at, step in enumerate(self.steps) if isinstance(step, ListStep))
        self.steps.insert(next(lists, len(self.steps)), TraitsStep(self, None))

    def clean(self) -> None:
        for step in self.steps:
            step.clean()

    def value(self, name: str, otherwise: Any) -> Any:
        """A field's answer, or `otherwise` if the form has no such field or no valid answer."""
        return self.cleaned_data.get(name, otherwise)

    @cached_property
    def chosen(self) -> Sheet:
        """The form's choices, without the HP, MP and gil that follow from them."""
        if not self.is_bound:
            return self.sheet
        self.is_valid()
        sheet = self.sheet
        for step in self.steps:
            sheet = step.choose(sheet)
        return replace(sheet, level=self.value("level", sheet.level))

    @cached_property
    def shown(self) -> Sheet:
        """The build as this form has it, whatever has happened to the sheet since."""
        sheet = self.purse.choose(self.chosen) if self.purse and self.is_bound else self.chosen
        hp, mp = self.maximums
        return replace(sheet, max_hp=hp.value, max_mp=mp.value)

    @property
    def done(self) -> bool:
        return self.is_valid() and "done" in self.data

    @property
    def uncast(self) -> bool:
        return any(maximum.uncast for maximum in self.maximums)

    def build(self, sheet: Sheet) -> tuple[Sheet, list[Change]]:
        """This form's changes on the sheet as it is now, and those that overwrite later ones."""
        merged, clashes = merge(self.sheet, self.shown, sheet)
        for step in self.steps:
            merged, more = step.settle(merged)
            clashes += more
        # A level that was granted after this form was made is still to come.
        completed = self.sheet.level_ups if self.done else 0
        if completed and sheet.level < self.sheet.level:
            clashes.append(Change("level"))
        given = (merged.starting_gil or 0) - (sheet.starting_gil or 0)
        return replace(
            merged,
            gil=max(merged.gil + given, 0),
            level_ups=max(sheet.level_ups - completed, 0),
            hp=0 if sheet.fallen else _follow(sheet.hp, sheet.max_hp, merged.max_hp, least=1),
            mp=_follow(sheet.mp, sheet.max_mp, merged.max_mp, least=0),
        ), clashes

    @cached_property
    def result(self) -> Sheet:
        return self.build(self.character.sheet)[0]

    @property
    def before(self) -> Sheet:
        """What the result is compared with. A draft has no before."""
        return self.result if self.draft else self.character.sheet

    @cached_property
    def moved(self) -> bool:
        """Whether a finished build would differ from the one that the form began with."""
        return not self.draft and self.result != self.sheet

    @cached_property
    def refused_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name in self.errors]

    @cached_property
    def pools(self) -> list[Pool]:
        return pools(self.book, self.result, draft=self.draft)

    def problems(self, sheet: Sheet) -> list[str]:
        """What keeps a draft from its first roll, or an advance from being confirmed."""
        if not self.draft:
            now = self.character.sheet
            return [] if sheet == now else objections(self.book, now, sheet)
        allowed = self.character.allowed_problems
        return [text for text in self.system.problems(self.book, sheet) if text not in allowed]

    @cached_property
    def standing_problems(self) -> list[str]:
        return self.problems(self.result)

    @cached_property
    def _broken(self) -> list[Problem]:
        if not self.draft:
            return worsened(self.book, self.character.sheet, self.result)
        standing = self.standing_problems
        return [p for p in self.system.broken_limits(self.book, self.result) if p.text in standing]

    def problem_with(self, subject: str) -> str:
        """What is wrong with one skill or attribute, which a problem's key names after a slash."""
        found = (p for p in self._broken if subject in (p.key.partition("/")[2], *p.about))
        return " ".join(problem.text for problem in found if not problem.key.startswith("pool/"))

    def overspends(self, pool: Pool) -> bool:
        return any(problem.key == f"pool/{pool.key}" for problem in self._broken)

    @property
    def new_name(self) -> str:
        name: str = self.value("name", self.start.name)
        return "" if name == self.start.name else name

    def saved(self, character: Character) -> None:
        """Goes on from what was saved."""
        seen = pack(character, Start(self.new_name or self.start.name, self.shown))
        self.repost(seen=seen)
        self.behind = unpack(character, seen) != Start(character.name, character.sheet)


def _follow(current: int, old: int, new: int, least: int) -> int:
    """Current HP or MP moves with its maximum, so that the damage taken stays the same."""
    return min(max(current + new - old, least), new)
