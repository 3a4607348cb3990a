"""What the forms that call for a check, a contest or groupwork share."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms

from campaigns.access import TableSeat
from campaigns.forms.campaign import GmAction
from campaigns.services import requests
from characters.forms.fields import difficulty_field, reason_field
from characters.models import Character, Secrecy
from rules.engine.listing import difficulties
from rules.engine.rulebook import Skill, Task


@dataclass(frozen=True)
class SkillSeat(TableSeat):
    """A GM's seat, with the skill that the page is about and the characters in play."""

    ref: str
    characters: list[Character]

    @property
    def party(self) -> list[Character]:
        return [character for character in self.characters if not character.npc]

    @property
    def skill(self) -> Skill:
        return self.table.system.skill(self.table.book, self.ref)

    @property
    def name(self) -> str:
        return self.table.system.name(self.table.book, self.ref)


class Calling(GmAction):
    seat: SkillSeat
    modes: tuple[Secrecy, ...] = (Secrecy.OPEN, Secrecy.PRIVATE, Secrecy.BLIND)
    task = forms.ChoiceField(label="Difficulty", required=False)
    secrecy = forms.ChoiceField(label="Who sees it", required=False)
    reason = reason_field()

    def prepare(self) -> None:
        campaign, system = self.seat.table, self.seat.table.system
        self.tables = difficulties(campaign.book, self.seat.skill)
        self.tasks = self.tables[0] | self.tables[1]
        self.offer("task", [(key, self._label(task)) for key, task in self.tasks.items()])
        self.offer("secrecy", [(mode.value, mode.label) for mode in self.modes])
        self.usual = Secrecy.BLIND if self.seat.skill.blind else Secrecy.OPEN
        self.initial |= {"secrecy": self.usual.value, "task": ""}
        self.fields["difficulty"] = difficulty_field(system.scale)

    def _label(self, task: Task | None) -> str:
        campaign = self.seat.table
        if task is None:
            return campaign.system.scale.unpicked
        return (
            f"{task.name} ({campaign.system.difficulty_text(task.number, campaign.rule_settings)})"
        )

    def terms(self, data: dict[str, Any]) -> requests.Terms:
        campaign, task = self.seat.table, self.tasks.get(data.get("task", ""))
        if data.get("difficulty") is not None:
            task = campaign.system.difficulty(campaign.book, data["difficulty"])
        return requests.Terms(
            skill=self.seat.ref,
            difficulty=task and Task(key=task.key, name=task.name, number=task.number),
            hidden=data.get("hidden", False),
            secrecy=data.get("secrecy") or self.usual,
            reason=data.get("reason", ""),
        )


def several(label: str) -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(
        label=label, coerce=UUID, widget=forms.CheckboxSelectMultiple, required=False
    )


def named(characters: list[Character]) -> list[tuple[str, str]]:
    return [(str(c.pk), f"{c.name} (NPC)" if c.npc else c.name) for c in characters]
