"""What the forms that call for a check, a contest or groupwork share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms

from campaigns.access import CampaignSeat, GmAction
from campaigns.requests import services
from campaigns.secrecy import offer_secrecy
from characters.models import Character, Secrecy
from characters.web.fields import Difficulty, Either, reason_field
from rules.engine.rulebook import Skill, Task
from rules.engine.skill_lines import difficulties

CARRIED = ("secrecy", "hidden", "reason")
"""What the odds grid passes on to another skill's, a contest or groupwork."""


@dataclass(frozen=True)
class SkillSeat(CampaignSeat):
    """A GM's seat, with the skill that the page is about and the characters in play."""

    ref: str
    characters: list[Character]
    in_place: bool = False
    """Whether the reply patches an open page, and so need not lead back to the table."""

    @property
    def party(self) -> list[Character]:
        return [character for character in self.characters if not character.npc]

    @property
    def skill(self) -> Skill:
        return self.campaign.system.skill(self.campaign.book, self.ref)

    @property
    def name(self) -> str:
        return self.campaign.system.name(self.campaign.book, self.ref)


class RequestForm(GmAction):
    seat: SkillSeat
    modes: tuple[Secrecy, ...] = (Secrecy.OPEN, Secrecy.PRIVATE, Secrecy.BLIND)
    task = forms.ChoiceField(label="Difficulty", required=False)
    secrecy = forms.ChoiceField(label="Who sees it")
    hidden = Either(
        "Shown",
        "Hidden",
        label="Difficulty, odds and margin",
        help_text="If hidden, players do not learn what they rolled against.",
    )
    reason = reason_field()

    def prepare(self) -> None:
        self.fields["reason"].help_text = "Whoever is asked reads it, even if the roll is blind."
        campaign, system = self.seat.campaign, self.seat.campaign.system
        self.tables = difficulties(campaign.book, self.seat.skill)
        self.tasks = self.tables[0] | self.tables[1]
        self.offer("task", [(key, self._label(task)) for key, task in self.tasks.items()])
        offer_secrecy(self, self.modes)
        self.usual = Secrecy.BLIND if self.seat.skill.blind else Secrecy.OPEN
        self.initial |= {"secrecy": self.usual.value, "task": ""}
        self.fields["difficulty"] = Difficulty(system, campaign.rule_settings)

    def start_from(self, chosen: Mapping[str, Any]) -> None:
        """Takes over another form's choices. A secrecy that it lacks becomes its strictest."""
        self.initial |= {name: chosen[name] for name in CARRIED if name in chosen}
        if "usual" in chosen and self.initial["secrecy"] in (chosen["usual"], Secrecy.OPEN):
            # From another skill, only a secrecy that the GM chose is kept.
            self.initial["secrecy"] = self.usual.value
        if self.initial["secrecy"] not in self.modes:
            self.initial["secrecy"] = self.modes[-1].value

    def named(self, characters: list[Character]) -> list[tuple[str, str]]:
        return [(str(c.pk), self.seat.campaign.label(c)) for c in characters]

    def _label(self, task: Task | None) -> str:
        campaign = self.seat.campaign
        if task is None:
            return campaign.system.scale.unpicked
        return (
            f"{task.name} ({campaign.system.difficulty_text(task.number, campaign.rule_settings)})"
        )

    def terms(self, data: dict[str, Any]) -> services.Terms:
        campaign, task = self.seat.campaign, self.tasks.get(data.get("task", ""))
        if data.get("difficulty") is not None:
            task = campaign.system.difficulty(campaign.book, data["difficulty"])
        return services.Terms(
            skill=self.seat.ref,
            difficulty=task and Task(key=task.key, name=task.name, number=task.number),
            hidden=data["hidden"],
            secrecy=data["secrecy"],
            reason=data.get("reason", ""),
        )


def several(label: str) -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(
        label=label, coerce=UUID, widget=forms.CheckboxSelectMultiple, required=False
    )
