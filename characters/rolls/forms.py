"""The form of one check: only the questions that this character, skill and use need."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from characters.models import Secrecy
from characters.rolls.scenes import past_answers, scene_for
from characters.rolls.services import (
    RollOptions,
    ask_answered,
    is_stricter,
    may_type_die,
    usual_secrecy,
)
from characters.rolls.visibility import see_sheet
from characters.web.access import SheetSeat
from characters.web.actions import PageForm
from characters.web.fields import Difficulty, WholeNumber, field_for, reason_field
from rules.engine.checks import Attempt
from rules.engine.errors import Refused
from rules.engine.fight_uses.commands import questions
from rules.engine.names import specialisation_of
from rules.engine.resolve import is_blind, skill_use_of
from rules.engine.skill_lines import tasks_of
from rules.engine.uses import Question


class Die(WholeNumber):
    def to_python(self, value: Any) -> int | None:
        """Percentile dice show 100 as 00."""
        is_hundred = self.highest == 100 and str(value).strip() in ("00", "000")
        return super().to_python(100 if is_hundred else value)


class TapForm(PageForm):
    """One tap on Roll: a plain check, with nothing to choose."""

    ask = forms.UUIDField(widget=forms.HiddenInput, required=False)
    chosen_secrecy = ""
    questions: Sequence[Question] = ()
    options: Sequence[Question] = ()

    def __init__(self, seat: SheetSeat, ref: str, data: QueryDict | None, use: str = "") -> None:
        super().__init__(data)
        self.seat, self.ref, self.use = seat, ref, use

    def attempt(self, values: dict[str, Any]) -> Attempt:
        keys = [question.key for question in (*self.questions, *self.options)]
        return Attempt(
            skill=self.ref,
            use=self.use,
            task=values.get("task") or "",
            difficulty=values.get("difficulty"),
            answers={key: values[key] for key in keys if values.get(key)},
            reason=values.get("reason") or "",
            asked=self.seat.is_anothers and not values.get("chosen"),
        )

    def roll_options(self) -> RollOptions:
        data = self.cleaned_data
        return RollOptions(
            secrecy=self.chosen_secrecy,
            typed=(data.get("die"), data.get("second_die")),
            ask=data["ask"],
            accepted=self.data.get("accepted", ""),
        )


class CheckForm(TapForm):
    reason = reason_field()
    default = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self,
        seat: SheetSeat,
        ref: str,
        use: str,
        data: QueryDict | None = None,
        carried: Mapping[str, Any] | None = None,
    ) -> None:
        """`carried` has the request, reason, secrecy and target of a link or an earlier form."""
        super().__init__(seat, ref, data, use)
        character = seat.character
        self.system = character.system
        self.scene = scene_for(character, ref, use)
        if use:
            # A question can list the items in hand, some of which may be secret.
            self.scene = replace(self.scene, sheet=see_sheet(character, seat.viewer))
        plain = Attempt(skill=ref, use=use)
        self.skill_use = skill_use_of(self.scene, plain)
        self.procedure = self.system.procedures[self.skill_use.use.kind]
        self.picks_difficulty = self.procedure.picks_difficulty(self.skill_use.use)
        blind = is_blind(self.system, self.skill_use.skill, self.skill_use.use)
        self.default_secrecy = usual_secrecy(character, None, blind=blind)
        self.chosen_secrecy = self._chosen(data or carried or {})
        asks = seat.campaign.open_asks(character.pk) if seat.can_edit else []
        wanted = (data or carried or {}).get("ask")
        asks.sort(key=lambda ask: str(ask.id) != wanted)
        self.asked = ask_answered(asks, self.scene, plain, self.chosen_secrecy)
        self.usual = usual_secrecy(character, self.asked, blind=blind)
        self.initial |= {
            "ask": self.asked.id if self.asked else None,
            "reason": (carried or {}).get("reason", ""),
        }

        self.barred = ""
        try:
            self.questions = questions(self.system, self.skill_use)
        except Refused as refusal:
            self.questions, self.barred = [], str(refusal)
        self.options, target = self._options(), (carried or {}).get("target")
        for question in (*self.questions, *self.options):
            self.fields[question.key] = field_for(question)
            if question.key == "target" and target in dict(question.choices):
                self.initial["target"] = target
        self._add_difficulty()
        self._add_dice()
        self._add_secrecy()

    def _chosen(self, values: Mapping[str, Any]) -> str:
        """The secrecy that the user picked, if it is not just the one that the form began with."""
        picked = values.get("secrecy", "")
        began_with = values.get("default", self.default_secrecy)
        return str(picked) if picked in Secrecy.values and picked != began_with else ""

    def _options(self) -> list[Question]:
        if not self.procedure.tested or self.procedure.checks > 1:
            return []
        options = self.system.options(self.scene.book, self.scene.sheet, self.ref)
        if self.skill_use.skill.specialised and not specialisation_of(self.ref):
            which = Question("specialisation", "Which? (optional)", "text", required=False)
            options.insert(0, which)
        return options

    def _add_difficulty(self) -> None:
        if self.asked or not self.picks_difficulty:
            return
        tasks = tasks_of(self.scene.book, self.skill_use.skill)
        self.fields["task"] = forms.ChoiceField(choices=[(k, k) for k in tasks], required=False)
        self.fields["difficulty"] = Difficulty(self.system, self.scene.settings)

    def _add_dice(self) -> None:
        sides = self.procedure.sides(self.scene.book) or self.system.sides
        self.may_type = may_type_die(self.seat.character, self.usual, by_gm=self.seat.is_gm)
        if not self.procedure.rolls:
            return
        names = {"die": f"Your own d{sides}", "second_die": f"Your second d{sides}"}
        for name, label in list(names.items())[: self.procedure.checks]:
            self.fields[name] = Die(1, sides, label=label, required=False)
            self.fields[name].widget.attrs["placeholder"] = "Optional"

    def _add_secrecy(self) -> None:
        seat = self.seat
        if seat.is_gm and self.system.grows and seat.is_anothers and not self.asked:
            label = "The player chose this roll, so it can grow the skill"
            self.fields["chosen"] = forms.BooleanField(label=label, required=False)
        # Whichever value the form begins with counts as no choice, and so follows a new request.
        unchosen = "" if self.asked or self.chosen_secrecy else self.default_secrecy.value
        shown = {"default": unchosen, "secrecy": self.chosen_secrecy or unchosen}
        self.initial |= shown
        if self.is_bound:
            self.repost(**shown)
        choices = self._secrecy_choices()
        self.fields["secrecy"] = forms.ChoiceField(
            label="Who sees it",
            choices=choices,
            required=False,
            error_messages={"invalid_choice": "Only a GM can change who sees this roll."},
        )
        if len(choices) == 1 or seat.campaign.solo:
            self.fields["secrecy"].widget = forms.HiddenInput()

    def _secrecy_choices(self) -> list[tuple[str, str]]:
        seat = self.seat
        modes = [
            mode
            for mode in Secrecy
            if (seat.is_gm or not is_stricter(self.default_secrecy, mode))
            and (mode != Secrecy.UNSEEN or (seat.is_gm and (seat.character.npc or not self.use)))
        ]
        if not self.asked:
            return [(mode.value, mode.label) for mode in modes]
        stricter = (mode for mode in modes if is_stricter(mode, self.asked.secrecy))
        # What was chosen before the request came is kept for the roll after it.
        return [
            (self.chosen_secrecy, "As the request says"),
            *((mode.value, f"{mode.label}; the request waits") for mode in stricter),
        ]

    def clean(self) -> None:
        if "task" in self.data and self.cleaned_data.get("difficulty") is not None:
            self.add_error("difficulty", "Pick a difficulty or type one, not both.")

    def recall(self, index: int = 0) -> list[dict[str, Any]]:
        """Offers what was typed for this use before, and returns all that there is to offer."""
        keys = [
            question.key
            for question in self.questions
            if question.remembered or question.kind == "flag"
        ]
        if not keys or not self.seat.can_edit:
            return []
        past = past_answers(self.seat.character, self.seat.viewer, self.ref, self.use)
        if 0 <= index < len(past):
            self.initial |= {key: past[index].get(key) for key in keys}
            self._keep_secret(past[index]["secrecy"])
        return past

    def _keep_secret(self, secrecy: str) -> None:
        """The words of a secret roll are offered again only with its secrecy."""
        now = self.chosen_secrecy or self.usual
        if (
            not self.is_bound
            and is_stricter(secrecy, now)
            and secrecy in dict(self._secrecy_choices())
        ):
            self.chosen_secrecy = secrecy
            self.initial |= {"secrecy": secrecy, "default": ""}
