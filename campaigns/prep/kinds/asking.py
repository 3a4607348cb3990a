"""What a prepared check and a prepared contest share: a skill, a difficulty and a secrecy."""

from typing import Any, ClassVar
from uuid import UUID

from django import forms

from campaigns.access import CampaignSeat
from campaigns.models import Beat, Campaign
from campaigns.models.plans import USUAL, Asking
from campaigns.prep.beat_form import BeatForm, who_field
from campaigns.prep.kinds.kind import Went, made_by
from campaigns.requests.odds import skills_in_play
from campaigns.requests.services import Terms
from campaigns.requests.visibility import SeenRequest, see_requests
from characters.models import Secrecy
from characters.web.fields import Difficulty, Either, reason_field
from rules.addresses import address
from rules.engine.errors import Refused
from rules.engine.names import LONGEST_NAME, alphabetical, key_of
from rules.engine.rulebook import Skill, Task
from rules.engine.skill_lines import difficulties, tasks_of
from rules.engine.wording import dotted, listed


def skill_of(campaign: Campaign, ref: str, field: str = "skill") -> Skill:
    try:
        skill = campaign.system.skill(campaign.book, ref)
    except Refused:
        skill = None
    if skill is None or skill.retired or skill.checkless:
        name = skill.name if skill else key_of(ref).replace("-", " ").title()
        raise Refused(f"These rules have no check of {name}. Choose another skill.", field)
    return skill


def _usual_secrecy(skill: Skill | None) -> Secrecy:
    return Secrecy.BLIND if skill and skill.blind else Secrecy.OPEN


def terms_of(campaign: Campaign, plan: Asking) -> Terms:
    skill, task = skill_of(campaign, plan.skill), None
    if plan.difficulty is not None:
        scale = campaign.system.scale
        if not scale.lowest <= plan.difficulty <= scale.highest:
            raise Refused("Its difficulty is off these rules’ scale. Type another.", "difficulty")
        task = campaign.system.difficulty(campaign.book, plan.difficulty)
    elif plan.task and not (task := tasks_of(campaign.book, skill).get(plan.task)):
        raise Refused("Its difficulty is no longer in the rules. Choose another.", "task")
    return Terms(
        skill=plan.skill,
        difficulty=task and Task(key=task.key, name=task.name, number=task.number),
        hidden=plan.hidden,
        secrecy=_usual_secrecy(skill) if plan.secrecy == USUAL else plan.secrecy,
        reason=plan.reason,
    )


def task_text(campaign: Campaign, task: Task | None) -> str:
    if task is None:
        return campaign.system.scale.unpicked
    return f"{task.name} ({campaign.system.difficulty_text(task.number, campaign.rule_settings)})"


def secrecy_text(terms: Terms) -> str:
    secret = "" if terms.secrecy == Secrecy.OPEN else Secrecy(terms.secrecy).label
    return dotted(secret, "hidden difficulty" * terms.hidden)


class AskingForm(BeatForm):
    modes: ClassVar[tuple[Secrecy, ...]] = tuple(Secrecy)
    skill = forms.ChoiceField(error_messages={"required": "Choose a skill."})
    task = forms.ChoiceField(label="Difficulty", required=False)
    who = who_field("Who rolls")
    secrecy = forms.ChoiceField(label="Who sees it")
    hidden = Either("Shown", "Hidden", label="Difficulty, odds and margin")
    reason = reason_field("What they are told it is for")

    def prepare(self) -> None:
        super().prepare()
        campaign, system = self.seat.campaign, self.seat.campaign.system
        self.offer("skill", [("", "Choose…"), *self.skills(self.stored.skill)])
        self.fields["difficulty"] = number = Difficulty(system, campaign.rule_settings)
        if self.stored.difficulty is not None:
            self.initial["difficulty"] = number.convert(self.stored.difficulty)
        ref = self["skill"].value()
        skill = system.skill(campaign.book, ref) if ref in dict(self.skills(ref)) else None
        own, ladder = difficulties(campaign.book, skill) if skill else ({"": None}, {})
        tasks = own | ladder
        self.offer("task", [(key, task_text(campaign, task)) for key, task in tasks.items()])
        if "preview" in self.data and self.data.get("task") not in tasks:
            # It was a task of the skill that was chosen before.
            self.repost(task="")
        usual = _usual_secrecy(skill)
        modes = [(mode.value, mode.label) for mode in self.modes]
        self.offer("secrecy", [(USUAL, f"As usual for the skill: {usual.label}"), *modes])

    @property
    def is_secretive(self) -> bool:
        """Whether the boxes about secrecy hold anything but the usual."""
        usual = self["secrecy"].value() == USUAL and self["hidden"].value() == "off"
        return not usual or bool(self["reason"].value())

    def skills(self, kept: str) -> list[tuple[str, str]]:
        """With `kept` if the rules have it, though it is a specialisation that nobody has now."""
        campaign = self.seat.campaign
        refs = set(skills_in_play(campaign, self.party.characters))
        if kept and key_of(kept) in map(key_of, refs):
            refs.add(kept)
        named = ((ref, campaign.system.name(campaign.book, ref)) for ref in refs)
        return sorted(named, key=lambda pair: alphabetical(pair[1]))

    def usual_name(self, plan: Asking) -> str:
        return (plan.reason or dict(self.skills(plan.skill)).get(plan.skill, ""))[:LONGEST_NAME]

    def plan(self, data: dict[str, Any]) -> Any:
        return super().plan(data if data["difficulty"] is None else {**data, "task": ""})


def requests_went(seat: CampaignSeat, beats: list[Beat]) -> dict[str, Went]:
    found = see_requests(seat.campaign, seat.viewer, list(map(UUID, made_by(beats))))
    return {str(each.id): _went(seat.campaign, each) for each in found}


def _went(campaign: Campaign, call: SeenRequest) -> Went:
    url = address("request", campaign.pk, call.id)
    if call.open:
        due = [ask.name for ask in call.asks if ask.open] or ["a roll"]
        nudge = call.id if call.may_nudge else None
        return Went(f"Waiting for {listed(due)}", url, running=True, nudge=nudge)
    if call.cancelled or all(roll.voided for roll in call.rolls):
        return Went("Cancelled" if call.cancelled else "No roll stands", url, undone=True)
    return Went(dotted(call.title, call.summary), url)
