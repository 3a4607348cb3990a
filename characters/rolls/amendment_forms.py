"""The forms with which a GM amends a roll."""

from typing import Any

from django import forms
from django.shortcuts import get_object_or_404

from characters.models import GrowthState, Roll
from characters.models.roll import LONGEST_REASON
from characters.rolls import amendments
from characters.rolls.access import RollSeat
from characters.web.access import Seat
from characters.web.actions import Action
from characters.web.fields import Difficulty, WholeNumber, Words, reason_field
from rules.engine.names import key_of
from rules.engine.rulebook import Skill, Task
from rules.engine.sheet import HIGHEST_SCORE
from rules.engine.skill_lines import tasks_of
from rules.engine.systems import SYSTEMS
from rules.engine.wording import count


def _effects_now(amended: Roll, accepted: str) -> str:
    """Where the effects of a roll stand, once it has been amended."""
    roll = Roll.objects.get(pk=amended.pk)
    if roll.has_held_effects:
        return "Its effects are still held."
    if roll.has_pending_growth:
        return "Its growth still waits for your approval."
    if accepted:
        return "The sheets have followed as far as they could."
    return "The sheets have followed." if roll.entries.exists() else ""


class Void(Action[RollSeat]):
    do = "void"
    button = "Void the roll"
    gm_only = True
    reason = reason_field()

    def perform(self, data: dict[str, Any]) -> str:
        amendments.void(self.seat.user, self.seat.roll, data["reason"], self.accepted)
        if self.accepted:
            return "The roll is void, and what it did is taken back as far as it could be."
        return "The roll is void, and what it did is taken back."


class Rejudge(Action[RollSeat]):
    do = "rejudge"
    button = "Re-judge"
    gm_only = True
    task = forms.ChoiceField(label="Difficulty", required=False)
    difficulty = forms.Field()
    strike_claim = forms.BooleanField(required=False)
    reason = reason_field()

    def prepare(self) -> None:
        book, check = self.seat.campaign.book, self.seat.roll.prepared
        self.system = system = SYSTEMS[book.system]
        if check.attack:
            self._ask_for_defence(check.attack.defence or "Penalty")
            return
        tasks = tasks_of(book, book.skills.get(key_of(check.skill), Skill(key="", name="")))
        # Its own difficulty and the usual one keep the numbers that they had when it was rolled.
        self.usual = system.usual_difficulty(book, check)
        then = {task.name: task for task in (self.usual, check.difficulty) if task}
        self.tasks = {key: then.get(task.name, task) for key, task in tasks.items()}
        named = [
            (key, f"{task.name} ({system.difficulty_text(task.number, check.settings)})")
            for key, task in self.tasks.items()
        ]
        unpicked = system.scale.unpicked
        if self.usual:
            unpicked += f" ({system.difficulty_text(self.usual.number, check.settings)})"
        self.offer("task", [("", "As it is"), ("none", unpicked), *named])
        self.fields["difficulty"] = Difficulty(system, check.settings)
        self.fields["strike_claim"].label = f"Strike the claim: {check.basis.claim}"
        if not check.basis.claim:
            del self.fields["strike_claim"]

    def _ask_for_defence(self, name: str) -> None:
        """An attack has no ladder of difficulties."""
        del self.fields["task"], self.fields["strike_claim"]
        self.fields["difficulty"] = WholeNumber(-HIGHEST_SCORE, HIGHEST_SCORE, label=name)

    def perform(self, data: dict[str, Any]) -> str:
        seat, difficulty = self.seat, None
        if seat.roll.prepared.attack:
            name = str(self.fields["difficulty"].label)
            difficulty = Task(key="", name=name, number=data["difficulty"])
        elif data["difficulty"] is not None:
            difficulty = self.system.difficulty(seat.campaign.book, data["difficulty"])
        elif data["task"] == "none":
            difficulty = self.usual
        else:
            difficulty = self.tasks.get(data["task"], seat.roll.prepared.difficulty)
        amendments.rejudge(
            seat.user,
            seat.roll,
            difficulty,
            strike_claim=data.get("strike_claim", False),
            reason=data["reason"],
            accepted=self.accepted,
        )
        return f"Re-judged. {_effects_now(seat.roll, self.accepted)}".strip()


class Believe(Action[RollSeat]):
    do = "believe"
    button = "Tell them"
    gm_only = True
    belief = Words(LONGEST_REASON, label="What the character believes", required=False)

    def prepare(self) -> None:
        self.initial["belief"] = self.seat.roll.belief

    def perform(self, data: dict[str, Any]) -> str:
        amendments.set_belief(self.seat.user, self.seat.roll, data["belief"])
        if not data["belief"]:
            return "The character is told nothing."
        return "Saved." if self.seat.roll.is_npcs else "The player can read it now."


class Release(Action[Seat]):
    """Reveals a secret roll, or applies its effects alone."""

    do = "release"
    gm_only = True
    roll = forms.UUIDField()
    how = forms.ChoiceField(choices=[("reveal", ""), ("numbers", ""), ("apply", "")])

    def perform(self, data: dict[str, Any]) -> str:
        roll = get_object_or_404(self.seat.campaign.rolls, uuid=data["roll"])
        if data["how"] != "apply":
            amendments.reveal(self.seat.user, roll, self.accepted, numbers=data["how"] == "numbers")
            return f"Revealed to everyone. {_effects_now(roll, self.accepted)}".strip()
        amendments.apply_held(self.seat.user, roll, self.accepted)
        effects = _effects_now(roll, self.accepted) or "It has no effects to apply."
        return f"{effects} Who can see the roll has not changed."


class ManyIds(forms.TypedMultipleChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(coerce=forms.UUIDField().clean, **options)

    def valid_value(self, value: Any) -> bool:
        return True


class DecideGrowth(Action[Seat]):
    do = "growth"
    gm_only = True
    roll = ManyIds(error_messages={"required": "Tick at least one roll."})
    state = forms.ChoiceField(choices=[c for c in GrowthState.choices if c[0] != "pending"])

    def perform(self, data: dict[str, Any]) -> str:
        seat, state = self.seat, GrowthState(data["state"])
        rolls = amendments.decide_growth(
            seat.user, seat.campaign, data["roll"], state, self.accepted
        )
        if state != GrowthState.GIVEN:
            return "No growth from that."
        if held := sum(roll.held for roll in rolls):
            return (
                f"Growth approved. It is still held for {count(held, 'secret roll')}, "
                "until you reveal or apply the effects."
            )
        return "Growth given."


FROM_A_FEED = (Release, DecideGrowth)
"""What a GM can do with one tap on any roll that a page shows."""
