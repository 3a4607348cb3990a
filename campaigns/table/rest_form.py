"""The form with which a GM rests the party."""

from typing import Any
from uuid import UUID

from django import forms
from django.utils.functional import cached_property

from campaigns.requests.services import can_try
from campaigns.table.forms import PartyAction, new_day
from campaigns.table.rest import Lodging, Terms, can_tend, plan_rest, reason_for, rest
from characters.web.fields import WholeNumber
from rules.engine.errors import Refused
from rules.engine.resolve import chance_of
from rules.engine.rest import PLAIN, grades
from rules.engine.wording import percent


class RestParty(PartyAction):
    do = "rest"
    title = "Rest"
    fields_template = "campaigns/table/rest.html"

    grade = forms.ChoiceField(required=False, widget=forms.RadioSelect)
    lodging = forms.ChoiceField(
        label="Where",
        required=False,
        choices={
            Lodging.FREE.value: "At no cost",
            Lodging.INN.value: "At an inn",
            Lodging.SHELTER.value: "In our shelter",
        },
    )
    healer = forms.TypedChoiceField(
        label="Tended by", coerce=UUID, required=False, empty_value=None
    )
    die = WholeNumber(1, 100, label="The healer’s own die", required=False)
    today = forms.IntegerField(required=False)

    def prepare(self) -> None:
        super().prepare()
        self.grades = grades(self.seat.campaign.book)
        self.reasons = [reason_for(grade) for grade in (PLAIN, *self.grades)]
        self.subtitle = "Choose how well they rest" if self.grades else "Fills HP and MP"
        # The poorest that fills HP and MP.
        best = max(self.grades, key=lambda grade: grade.share, default=PLAIN)
        self.usual = Terms(who=[each.pk for each in self.party if not each.npc], grade=best.key)
        self.initial |= {"who": [str(pk) for pk in self.usual.who], "grade": best.key}
        self.offer("grade", [(grade.key, grade.name) for grade in self.grades])
        self.offer("healer", lambda: self.healers)

    @cached_property
    def healers(self) -> list[tuple[str, str]]:
        skills = {grade.skill for grade in self.grades if grade.skill}
        able = (c for c in self.party if can_tend(c) and any(can_try(c, key) for key in skills))
        found = [(str(each.pk), self.seat.campaign.label(each)) for each in able]
        return [("", "Nobody" if found else "Nobody can"), *found]

    def _terms(self, data: dict[str, Any]) -> Terms:
        return Terms(**{name: data[name] for name in ("who", "grade", "lodging", "healer", "die")})

    def outlook(self) -> dict[str, Any]:
        """What the rest would do as the form stands, or why it cannot be had."""
        if self.is_valid():
            terms = self._terms(self.cleaned_data)
        elif self.is_bound or not self.usual.who:
            return {}
        else:
            terms = self.usual
        party = [each for each in self.party if each.pk in terms.who]
        grade = self.seat.campaign.book.rests.get(terms.grade)
        try:
            plan = plan_rest(self.seat.campaign, party, terms)
        except Refused as refusal:
            return {"grade": grade, "refusal": str(refusal)}
        odds = [
            (percent(chance), branch.label, branch.effects[0].text)
            for branch in (plan.check.branches if plan.check else ())
            if plan.check and (chance := chance_of(plan.check, branch))
        ]
        return {"grade": grade, "plan": plan, "odds": odds}

    def perform(self, data: dict[str, Any]) -> str:
        today = data["today"]
        roll, followed = rest(self.seat.user, self.seat.campaign, self._terms(data), today)
        said = f"{roll.verdict.headline}. {roll.verdict.effects[0].sentence}" if roll else "Rested."
        return said if today is None else f"{said} {new_day(today + 1, followed)}"
