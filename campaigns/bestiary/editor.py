"""The forms of one monster's page: its values, its actions, and copying or deleting it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.functional import cached_property

from campaigns.access import CampaignSeat
from campaigns.bestiary import services
from campaigns.models import Campaign, KeptMonster
from characters.actions.editor_forms import RemoveAction, TakeSpell, WriteAction
from characters.models import Character
from characters.sheet.edits import Edit
from characters.web.actions import Action
from characters.web.fields import Paragraphs, Words
from rules.engine.alterations.effects import ability_names
from rules.engine.changes import apply
from rules.engine.errors import Refused
from rules.engine.monsters.cells import (
    LONGEST_SKILLS,
    NAME,
    SKILLS,
    cells_of,
    with_actions,
    with_cells,
)
from rules.engine.monsters.facts import LONGEST_NOTES, Fact, Facts, Kind, Part
from rules.engine.monsters.monster import Monster
from rules.engine.monsters.profile import Profile, Worked
from rules.engine.monsters.rows import POINTS
from rules.engine.sheet import LONGEST_NOTE

EXAMPLES = {
    "category": "Beast",
    "abilities": "Fire Weakness, Ice Ward",
    "drops": "Potion 25%, Rusty key",
    "carries": "Potion, 30 gil",
}
HINTS = {
    "abilities": "Its elemental reactions and immunities too, with commas between them.",
    "drops": "Each is certain, or has its own chance.",
    "carries": "What can be stolen from it.",
}


@dataclass(frozen=True)
class MonsterSeat(CampaignSeat):
    kept: KeptMonster

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.campaign.book)

    @cached_property
    def character(self) -> Character:
        """As it would enter a fight, for the forms that write actions. It is never saved."""
        character = Character(campaign=self.campaign, name=str(self.kept), npc=True, monster=True)
        character.sheet = Profile(self.facts, self.kept.monster).sheet()
        return character


class _MonsterAction(Action[MonsterSeat]):
    gm_only = True


@dataclass(frozen=True)
class Box:
    field: forms.BoundField
    working: str = ""
    """How the rulebook works it out, whether or not something is typed in its place."""


class EditMonster(_MonsterAction):
    """Saves only the boxes that were changed."""

    do = "edit_monster"

    def prepare(self) -> None:
        facts = self.seat.facts
        self.headings = {"name": NAME, "skills": SKILLS}
        self.fields["name"] = Words()
        self.fields["skills"] = Words(LONGEST_SKILLS, label="Skills and Senses", required=False)
        self.fields["skills"].help_text = "Whole ratings, for contests. Such as: Smell 60."
        for fact in facts:
            self.headings[_box(fact)], self.fields[_box(fact)] = fact.name, _field(fact)
        cells = cells_of(facts, self.seat.kept.monster)
        self.initial = {name: cells[heading] for name, heading in self.headings.items()}
        for field in self.fields.values():
            field.show_hidden_initial = True

    def _cells(self) -> dict[str, str]:
        changed = self.changed_data if self.is_bound else []
        return {self.headings[name]: str(self[name].data or "") for name in changed}

    def clean(self) -> None:
        names = {heading: name for name, heading in self.headings.items()}
        for heading, text in self._cells().items():
            try:
                with_cells(self.seat.facts, self.seat.kept.monster, {heading: text})
            except Refused as refusal:
                if not self.has_error(names[heading]):
                    self.add_error(names[heading], str(refusal).removeprefix(f"{heading}: "))

    @cached_property
    def profile(self) -> Profile:
        """With whatever has been typed so far, and is sound."""
        facts, monster = self.seat.facts, self.seat.kept.monster
        for heading, text in self._cells().items():
            with suppress(Refused):
                monster = with_cells(facts, monster, {heading: text})
        return Profile(facts, monster)

    @cached_property
    def parts(self) -> dict[str, list[Box]]:
        parts: dict[str, list[Box]] = {part: [] for part in Part}
        for fact in self.seat.facts:
            worked = self._by_the_book(fact) if fact.kind is Kind.NUMBER else Worked(0)
            if worked.working:
                self.fields[_box(fact)].widget.attrs["placeholder"] = f"{worked.value:,}"
            # A name and its value stay on one line.
            working = re.sub(r"(?<=\w) (?=[\d−])", "\N{NO-BREAK SPACE}", worked.working)
            parts[fact.part].append(Box(self[_box(fact)], working))
        return parts

    def _by_the_book(self, fact: Fact) -> Worked:
        try:
            return self.profile.untyped(fact)
        except Refused as refusal:
            return Worked(0, str(refusal))

    @property
    def points(self) -> str:
        with suppress(Refused):
            if self.profile.typed("level") and (budget := self.profile.value(POINTS)):
                spent = sum(self.profile.value(fact.key) for fact in self.profile.attributes)
                return f"{spent} of {budget} points"
        return ""

    @property
    def free_abilities(self) -> list[str]:
        own = ability_names(self.profile.typed("abilities"))
        return [name for name in ability_names(self.profile.abilities) if name not in own]

    @property
    def unknown_abilities(self) -> list[str]:
        known = self.seat.campaign.book.ability_names
        return [n for n in ability_names(self.profile.typed("abilities")) if not known.find(n)]

    def perform(self, data: dict[str, Any]) -> str:
        seat, cells = self.seat, self._cells()
        services.edit(
            seat.user, seat.campaign, seat.kept.pk, lambda facts, now: with_cells(facts, now, cells)
        )
        return "Saved."


def _box(fact: Fact) -> str:
    return f"fact-{fact.key}"


def _field(fact: Fact) -> forms.Field:
    if fact.kind is Kind.NOTES:
        return Paragraphs(LONGEST_NOTES, rows=4, label=fact.name)
    if fact.choices:
        usual, *others = fact.choices
        choices = [("", usual.name), *((each.name, each.name) for each in others)]
        return forms.CharField(
            label=fact.name, required=False, widget=forms.Select(choices=choices)
        )
    field = Words(LONGEST_NOTE, label=fact.name, required=False, help_text=HINTS.get(fact.key, ""))
    field.widget.attrs["placeholder"] = EXAMPLES.get(fact.key, "")
    if fact.kind is Kind.NUMBER:
        field.widget.attrs["inputmode"] = "numeric"
    return field


class CopyMonster(_MonsterAction):
    do = "copy_monster"
    to = forms.ChoiceField(label="Copy it to")

    def prepare(self) -> None:
        theirs = Campaign.objects.run_by(self.seat.user.pk)
        self.campaigns = {str(each.pk): each for each in theirs.order_by("name")}
        own = str(self.seat.campaign.pk)
        self.offer(
            "to", [(k, "This bestiary" if k == own else c.name) for k, c in self.campaigns.items()]
        )
        self.initial["to"] = own

    def perform(self, data: dict[str, Any]) -> str | HttpResponse:
        to = self.campaigns[data["to"]]
        copied, lost = services.copy(self.seat.user, self.seat.kept, to)
        if to == self.seat.campaign:
            return redirect(copied)
        without = f" Its rulebook has no place for: {', '.join(lost)}." if lost else ""
        return f"{copied} is in the bestiary of {to.name}.{without}"


class DeleteMonster(_MonsterAction):
    do = "delete_monster"

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        seat = self.seat
        services.set_deleted(seat.user, seat.campaign, seat.kept.pk, deleted=True)
        return redirect(
            reverse("bestiary", args=[seat.campaign.pk], query={"deleted": seat.kept.pk})
        )


class _OfAMonster:
    """Turns a form that changes a sheet's actions to a monster of the bestiary."""

    gm_only = True
    seat: Any

    def edit(self, change: Edit, reason: str) -> str:
        def changed(facts: Facts, monster: Monster) -> Monster:
            sheet = Profile(facts, monster).sheet()
            actions = apply(sheet, change(sheet))[0].actions
            return with_actions(facts, monster, list(actions.values()))

        services.edit(self.seat.user, self.seat.campaign, self.seat.kept.pk, changed)
        return f"{reason}."


class WriteMonsterAction(_OfAMonster, WriteAction): ...


class RemoveMonsterAction(_OfAMonster, RemoveAction): ...


class TakeMonsterSpell(_OfAMonster, TakeSpell): ...
