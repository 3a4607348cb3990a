"""The form that sets up groupwork."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.access import CampaignSeat
from campaigns.requests import contests, odds
from campaigns.requests.forms import RequestForm, several
from rules.engine.terms import Term


def groupwork_bonuses(seat: CampaignSeat) -> dict[str, Term]:
    return {str(term.amount): term for term in seat.campaign.groupwork_bonuses}


class Groupwork(RequestForm):
    do = "groupwork"
    leader = forms.TypedChoiceField(coerce=UUID, help_text="The likeliest to succeed comes first.")
    helpers = several("Helpers")
    bonus = forms.ChoiceField(widget=forms.RadioSelect, required=False)
    helper_skill = forms.ChoiceField(label="If the helpers roll, they use", required=False)

    def prepare(self) -> None:
        super().prepare()
        seat, campaign = self.seat, self.seat.campaign
        able = [
            (campaign.system.target(column.basis, None, campaign.rule_settings).number, column)
            for column in odds.columns(campaign, seat.party, seat.ref)
            if column.basis
        ]
        best = [column for _, column in sorted(able, key=lambda pair: -pair[0])]
        self.offer(
            "leader", [(str(column.id), f"{column.name}: {column.rating}") for column in best]
        )
        self.offer("helpers", self.named(seat.party))
        now = [(key, f"{term.label}, +{key}") for key, term in groupwork_bonuses(seat).items()]
        self.offer("bonus", [*now, ("", "The helpers roll first, and then I pick")])
        refs = odds.skills_in_play(campaign, seat.party)
        self.offer("helper_skill", [(r, campaign.system.name(campaign.book, r)) for r in refs])
        others = [str(c.pk) for c in seat.party if not best or c.pk != best[0].id]
        self.initial |= {"bonus": now[0][0], "helpers": others, "helper_skill": seat.ref}

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        seat = self.seat
        contests.start_groupwork(
            seat.user,
            seat.campaign,
            data["leader"],
            data["helpers"],
            self.terms(data),
            bonus=groupwork_bonuses(seat).get(data["bonus"]),
            helper_skill=data["helper_skill"],
        )
        return redirect(seat.campaign)
