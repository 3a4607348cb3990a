"""The form that sets up a contest."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.functional import cached_property

from campaigns.requests import contests, odds
from campaigns.requests.contests import Side
from campaigns.requests.forecast import Line, forecast
from campaigns.requests.forms import RequestForm, several
from campaigns.requests.monsters import side_of
from characters.models import Character
from characters.web.fields import WholeNumber, Words
from rules.engine.contests import highest_rating
from rules.engine.errors import Refused
from rules.engine.monsters.monster import Monster
from rules.engine.names import fold
from rules.engine.sheet import Sheet

KINDS = 4
"""How many kinds of stranger each side has boxes for."""


def _boxes(prefix: str, count: str) -> list[tuple[str, str, str]]:
    """The fields for each kind of stranger: a name, a rating and how many."""
    ends = ["", *(f"_{n}" for n in range(2, KINDS + 1))]
    return [(f"{prefix}_name{end}", f"{prefix}_rating{end}", count + end) for end in ends]


STRANGERS = {"actor": _boxes("actor", "actor_count"), "resisters": _boxes("stranger", "strangers")}
UNNAMED = {"actor": "Someone", "resisters": "Opponent"}


class Contest(RequestForm):
    do = "contest"
    actor = several("Who acts")
    against = forms.ChoiceField(label="Resisted with")
    resisters = several("Who resists")

    def prepare(self) -> None:
        super().prepare()
        seat, campaign = self.seat, self.seat.campaign
        refs = odds.skills_in_play(campaign, seat.characters)
        self.offer("against", [(ref, campaign.system.name(campaign.book, ref)) for ref in refs])
        self.initial["against"] = (
            seat.skill.opposed_by if seat.skill.opposed_by in refs else seat.ref
        )
        self.initial["actor"] = [str(character.pk) for character in seat.party[:1]]
        self.fields["task"].label = "Their difficulty"
        highest = highest_rating(campaign.book)
        for side, kinds in STRANGERS.items():
            self.offer(side, self.named([*seat.characters, *self.monsters]))
            named, rated = ("Their name", "Their rating") if side == "actor" else ("Name", "Rating")
            for name, rating, count in kinds:
                self.fields[name] = Words(60, label=named, required=False)
                self.fields[name].widget.attrs["list"] = "bestiary-names"
                self.fields[rating] = WholeNumber(0, highest, label=rated, required=False)
                self.fields[count] = WholeNumber(
                    1, contests.MOST_A_SIDE, label="How many", required=False
                )
                self.fields[count].widget.attrs["placeholder"] = "1"
                if name != kinds[0][0]:
                    self.fields[name].widget.attrs["placeholder"] = "Another kind"

    @cached_property
    def monsters(self) -> list[Character]:
        """Those of the running fight."""
        return [each.character for each in self.seat.campaign.fighters() if each.character.monster]

    @cached_property
    def bestiary(self) -> dict[str, Monster]:
        return {fold(each.name): each for each in self.seat.campaign.bestiary.monsters()}

    @cached_property
    def stranger_rows(self) -> dict[str, list[list[forms.BoundField]]]:
        """For each side, the rows of boxes that are in use, and one more."""
        shown = {}
        for side, kinds in STRANGERS.items():
            rows = [[self[name] for name in names] for names in kinds]
            used = [n for n, row in enumerate(rows, 1) if row[0].data or row[1].data]
            shown[side] = rows[: max(used, default=0) + 1]
        return shown

    def _side(self, data: dict[str, Any], side: str) -> list[Side]:
        found = [Side(c.public_name, c) for c in self.seat.characters if c.pk in data[side]]
        resisting = side == "resisters"
        ref = data["against"] if resisting else self.seat.ref
        monster = partial(side_of, self.seat.campaign.book, ref=ref, resisting=resisting)
        found += [monster(c.name, c.sheet) for c in self.monsters if c.pk in data[side]]
        for name, rating, count in STRANGERS[side]:
            if data[rating] is not None:
                found += [Side(data[name] or UNNAMED[side], rating=data[rating])] * (
                    data[count] or 1
                )
            elif kept := self.bestiary.get(fold(data[name])):
                found += [monster(kept.name, Sheet(skills=kept.skills))] * (data[count] or 1)
            elif data[name]:
                raise Refused("Type their rating.", rating)
        return found

    @cached_property
    def outlook(self) -> dict[str, list[Line] | str]:
        """The odds for whatever has been chosen so far, or why there are none."""
        if not self.is_bound or not self.is_valid():
            return {}
        data = self.cleaned_data
        try:
            actors, resisters = self._side(data, "actor"), self._side(data, "resisters")
            terms = self.terms(data)
            return {
                "lines": forecast(self.seat.campaign, actors, resisters, data["against"], terms)
            }
        except Refused as refusal:
            return {"hint" if refusal.field else "refusal": str(refusal)}

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        seat = self.seat
        actors, resisters = self._side(data, "actor"), self._side(data, "resisters")
        contests.start_contest(
            seat.user, seat.campaign, actors, resisters, data["against"], self.terms(data)
        )
        return redirect(seat.campaign)
