"""The forms by which a GM overrules one combatant's place, or brings someone in."""

from typing import Any
from uuid import UUID

from django import forms

from campaigns.fights import roster, turns
from campaigns.fights.forms import FightAction
from campaigns.models import Combatant
from characters.rolls.scenes import in_play
from characters.web.fields import Either, WholeNumber
from rules.engine.sheet import HIGHEST_SCORE

_CHANGES: dict[str, dict[str, Any]] = {
    "hide": {"hidden": True},
    "reveal": {"hidden": False},
    "scan": {"scanned": True},
    "unscan": {"scanned": False},
    "foe": {"foe": True},
    "ally": {"foe": False},
    "back": {"out": ""},
    **{out: {"out": out} for out in Combatant.Out.values},
}


class Override(FightAction):
    who = forms.UUIDField(widget=forms.HiddenInput)


class ChangeCombatant(Override):
    do = "combatant"
    how = forms.ChoiceField(choices=[(how, how) for how in _CHANGES])

    def perform(self, data: dict[str, Any]) -> str:
        seat = self.seat
        roster.change(seat.user, seat.campaign, data["fight"], data["who"], **_CHANGES[data["how"]])
        return ""


class GiveTurn(Override):
    do = "give_turn"
    turn = forms.UUIDField()
    reveal = forms.BooleanField(required=False)

    def perform(self, data: dict[str, Any]) -> str:
        where = self.seat.user, self.seat.campaign, data["fight"]
        if data["reveal"]:
            roster.change(*where, data["who"], hidden=False)
        turns.give_turn(*where, data["turn"], data["who"])
        return ""


class SetCount(Override):
    do = "count"
    count = WholeNumber(-HIGHEST_SCORE, HIGHEST_SCORE)

    def perform(self, data: dict[str, Any]) -> str:
        seat = self.seat
        turns.set_count(seat.user, seat.campaign, data["fight"], data["who"], data["count"])
        return ""


class AddCharacter(FightAction):
    do = "add_character"
    button = "Add to the fight"
    who = forms.TypedChoiceField(coerce=UUID)
    foe = Either("The party’s", "The foes’", label="Side", initial=True)
    hidden = Either("Players see it", "Hidden, if it is an NPC", label="Sight")

    def prepare(self) -> None:
        super().prepare()
        campaign, fight = self.seat.campaign, None if self.is_bound else self.seat.fight
        self.absent = [c for c in in_play(campaign, npcs=True) if not (fight and fight.row(c.pk))]
        self.offer("who", [(str(each.pk), campaign.label(each)) for each in self.absent])
        self.initial["foe"] = bool(self.absent) and self.absent[0].npc

    def perform(self, data: dict[str, Any]) -> str:
        seat, how = self.seat, {"foe": data["foe"], "hidden": data["hidden"]}
        roster.add_character(seat.user, seat.campaign, data["fight"], data["who"], **how)
        return ""
