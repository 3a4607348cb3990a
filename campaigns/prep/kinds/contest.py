"""A beat that sets the party against some opponents."""

from typing import Any
from uuid import UUID

from django import forms

from campaigns.access import CampaignSeat
from campaigns.models import Beat, Campaign
from campaigns.models.plans import PlannedContest
from campaigns.prep.kinds.asking import (
    AskingForm,
    requests_went,
    secrecy_text,
    skill_of,
    terms_of,
)
from campaigns.prep.kinds.kind import BeatKind, Odds, Went, first_words
from campaigns.prep.party import Party
from campaigns.requests.contests import MOST_A_SIDE, Side, start_contest
from campaigns.requests.forecast import forecast
from campaigns.requests.forms import RequestForm
from campaigns.requests.monsters import side_of
from characters.models.campaign import User
from characters.web.fields import Either, Paragraphs
from rules.engine.errors import Refused, blaming
from rules.engine.monsters.facts import Facts
from rules.engine.monsters.lines import LONGEST_TEXT, read_lines
from rules.engine.monsters.profile import Profile
from rules.engine.names import fold
from rules.engine.wording import dotted


class ContestForm(AskingForm):
    plan_type, modes = PlannedContest, RequestForm.modes
    party_acts = Either("The opponents", "The party", label="Who acts")
    against = forms.ChoiceField(label="Resisted with", required=False)
    opponents = Paragraphs(
        LONGEST_TEXT,
        rows=2,
        help_text="One kind to a line: a bestiary name, or a name and a skill.",
    )

    def prepare(self) -> None:
        super().prepare()
        self.fields["who"].label = "Who takes part"
        self.fields["task"].label = "The acting side’s difficulty"
        self.offer("against", [("", "As usual for the skill"), *self.skills(self.stored.against)])

    def plan(self, data: dict[str, Any]) -> PlannedContest:
        plan: PlannedContest = super().plan(data)
        if len(_opponents(self.party, plan)) > MOST_A_SIDE:
            raise Refused(f"At most {MOST_A_SIDE} can be on one side.", "opponents")
        return plan


def _against(campaign: Campaign, plan: PlannedContest) -> str:
    ref = plan.against or skill_of(campaign, plan.skill).opposed_by or plan.skill
    skill_of(campaign, ref, "against")
    return ref


def _opponents(party: Party, plan: PlannedContest) -> list[Side]:
    campaign, book = party.campaign, party.campaign.book
    ref = _against(campaign, plan) if plan.party_acts else plan.skill
    rated = f"{campaign.system.name(book, ref)} {campaign.system.sides // 3}"
    facts, sides = Facts(book), []
    known = {fold(monster.name): monster for monster in party.bestiary}
    with blaming("opponents"):
        for monster, count, _ in read_lines(facts, plan.opponents, known):
            if not monster.skills:
                raise Refused(f"{monster.name} needs a rating, as in “{monster.name}, {rated}”.")
            sheet = Profile(facts, monster).sheet()
            sides += [side_of(book, monster.name, sheet, ref, resisting=plan.party_acts)] * count
    if not sides:
        raise Refused(f"Name the opponents, as in “Sentry ×2, {rated}”.", "opponents")
    return sides


def _sides(party: Party, plan: PlannedContest) -> tuple[list[Side], list[Side], str]:
    """Who acts, who resists, and with what."""
    ours = [Side(each.public_name, each) for each in party.chosen(plan.who)]
    theirs, against = _opponents(party, plan), _against(party.campaign, plan)
    return (ours, theirs, against) if plan.party_acts else (theirs, ours, against)


class ContestKind(BeatKind):
    key, label, icon, verb, form = "contest", "Contest", "scale", "Start", ContestForm

    def summary(self, party: Party, beat: Beat) -> str:
        campaign, plan, terms = party.campaign, beat.plan, terms_of(party.campaign, beat.plan)
        names = (
            campaign.system.name(campaign.book, r) for r in (plan.skill, _against(campaign, plan))
        )
        return dotted(" against ".join(names), first_words(plan.opponents), secrecy_text(terms))

    def outlook(self, party: Party, beat: Beat) -> list[Odds]:
        terms = terms_of(party.campaign, beat.plan)
        return [
            Odds(
                line.claim,
                line.chance,
                tuple(line.pairs),
                line.side.character if line.side else None,
            )
            for line in forecast(party.campaign, *_sides(party, beat.plan), terms)
        ]

    def fire(self, gm: User, party: Party, beat: Beat) -> list[UUID]:
        terms = terms_of(party.campaign, beat.plan)
        return [start_contest(gm, party.campaign, *_sides(party, beat.plan), terms).pk]

    def went(self, seat: CampaignSeat, beats: list[Beat]) -> dict[str, Went]:
        return requests_went(seat, beats)
