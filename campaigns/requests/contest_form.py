"""The form that sets up a contest, and forecasts it."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.requests import contests, odds
from campaigns.requests.contests import Side
from campaigns.requests.forms import RequestForm, several
from campaigns.requests.services import require_a_try
from characters.web.fields import WholeNumber, Words
from rules.engine.contests import chance_to_win, highest_rating
from rules.engine.errors import Refused
from rules.engine.wording import percent


class Contest(RequestForm):
    do = "contest"
    actor = forms.ChoiceField(label="Who acts", required=False)
    actor_name = Words(label="Their name", required=False)
    against = forms.ChoiceField(label="Resisted with")
    resisters = several("Who resists")
    stranger_name = Words(60, label="Name", required=False)
    strangers = WholeNumber(1, 20, label="How many", initial=1, required=False)

    def prepare(self) -> None:
        super().prepare()
        seat, campaign = self.seat, self.seat.campaign
        self.offer("actor", [*self.named(seat.characters), ("", "Someone with no sheet")])
        self.offer("resisters", self.named(seat.characters))
        refs = odds.skills_in_play(campaign, seat.characters)
        self.offer("against", [(ref, campaign.system.name(campaign.book, ref)) for ref in refs])
        self.initial["against"] = (
            seat.skill.opposed_by if seat.skill.opposed_by in refs else seat.ref
        )
        self.initial["actor"] = str(seat.party[0].pk) if seat.party else ""
        self.fields["task"].label = "Their difficulty"
        highest = highest_rating(campaign.system)
        for name, label in (("actor_rating", "Their rating"), ("stranger_rating", "Rating")):
            self.fields[name] = WholeNumber(0, highest, label=label, required=False)

    def sides(self, data: dict[str, Any]) -> tuple[Side, list[Side]]:
        known = {c.pk: Side(c.public_name, c) for c in self.seat.characters}
        if data["actor"]:
            actor = known[UUID(data["actor"])]
        elif data["actor_rating"] is None:
            raise Refused("Type their rating.", "actor_rating")
        else:
            actor = Side(data["actor_name"] or "Someone", rating=data["actor_rating"])
        resisters = [known[pk] for pk in data["resisters"]]
        if data["stranger_rating"] is not None:
            name, count = data["stranger_name"] or "Opponent", data["strangers"] or 1
            names = [f"{name} {n}" for n in range(1, count + 1)] if count > 1 else [name]
            resisters += [Side(name, rating=data["stranger_rating"]) for name in names]
        elif data["stranger_name"]:
            raise Refused("Type their rating.", "stranger_rating")
        return actor, resisters

    def forecast(self) -> list[str]:
        """The odds of each pairing, for whatever has been chosen so far."""
        if not self.is_bound or not self.is_valid():
            return []
        campaign, data, ref = self.seat.campaign, self.cleaned_data, self.seat.ref
        against = data["against"]
        try:
            actor, resisters = contests.told_apart(*self.sides(data))
            check = actor.check(campaign, ref, self.terms(data).difficulty)
            for side, skill in ((actor, ref), *((side, against) for side in resisters)):
                if side.character:
                    require_a_try(side.character, skill, side.name)
        except Refused as refusal:
            return [] if refusal.field else [str(refusal)]
        amount, lines = contests.carried(campaign, ref, against), []
        for side in resisters[: contests.MOST_RESISTERS]:
            theirs = side.check(campaign, against) if side.resists(campaign, ref, against) else None
            chance = chance_to_win(check, theirs, amount)
            if theirs and amount:
                lines.append(f"{percent(1 - chance)} chance of being noticed by {side.name}")
            else:
                rolls = "" if theirs else ", who gets no roll"
                lines.append(f"{percent(chance)} chance that {actor.name} beats {side.name}{rolls}")
        return lines

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        seat = self.seat
        actor, resisters = self.sides(data)
        contests.start_contest(
            seat.user, seat.campaign, actor, resisters, data["against"], self.terms(data)
        )
        return redirect(seat.campaign)
