"""A beat that starts a fight, or sends reinforcements into the one that is running."""

from typing import Any
from uuid import UUID

from campaigns.access import CampaignSeat
from campaigns.fights.roster import FightPlan, add_foes, show_odds, start_fight
from campaigns.models import Beat
from campaigns.models.plans import PlannedFight
from campaigns.prep.beat_form import BeatForm
from campaigns.prep.kinds.kind import BeatKind, Odds, Went, first_words, made_by
from campaigns.prep.kinds.matchups import matchups
from campaigns.prep.party import Party
from characters.models.campaign import User
from characters.web.fields import Either, Paragraphs
from rules.addresses import address
from rules.engine.errors import Refused, blaming
from rules.engine.monsters.group import Group
from rules.engine.monsters.lines import EXAMPLE, LONGEST_TEXT, read_groups
from rules.engine.wording import dotted


class FightForm(BeatForm):
    plan_type, name_hint = PlannedFight, "Players see it once the fight starts."
    foes = Paragraphs(
        LONGEST_TEXT,
        rows=4,
        label="Monsters",
        help_text="One kind to a line. Add “hidden” for those that wait out of sight.",
    )
    shows_odds = Either("Hidden", "Shown", label="Players’ chance to hit", initial=True)

    def prepare(self) -> None:
        super().prepare()
        self.fields["foes"].widget.attrs["placeholder"] = EXAMPLE

    def plan(self, data: dict[str, Any]) -> PlannedFight:
        plan = PlannedFight(foes=data["foes"], shows_odds=data["shows_odds"])
        _groups(self.party, plan)
        return plan

    def usual_name(self, plan: PlannedFight) -> str:
        return "A fight"


def _groups(party: Party, plan: PlannedFight) -> tuple[Group, ...]:
    with blaming("foes"):
        groups = read_groups(party.campaign.book, plan.foes, party.bestiary)
    if not groups:
        raise Refused(f"Name the monsters, as in “{EXAMPLE}”.", "foes")
    return groups


class FightKind(BeatKind):
    key, label, icon, verb, form = "fight", "Fight", "swords", "Start", FightForm
    leads_to = "fight"

    def summary(self, party: Party, beat: Beat) -> str:
        joins = "Joins the running fight" * party.campaign.fighting
        return dotted(
            joins, first_words(beat.plan.foes), "odds hidden" * (not beat.plan.shows_odds)
        )

    def outlook(self, party: Party, beat: Beat) -> list[Odds]:
        return matchups(party, _groups(party, beat.plan))

    def fire(self, gm: User, party: Party, beat: Beat) -> list[UUID]:
        campaign, groups = party.campaign, _groups(party, beat.plan)
        if running := campaign.fights.filter(running=True).first():
            if not beat.plan.shows_odds:
                show_odds(gm, campaign, running.pk, shown=False)
            add_foes(gm, campaign, running.pk, groups)
            return [running.pk]
        plan = FightPlan(name=beat.name, foes=groups, shows_odds=beat.plan.shows_odds)
        return [start_fight(gm, campaign, plan).pk]

    def went(self, seat: CampaignSeat, beats: list[Beat]) -> dict[str, Went]:
        url = address("fight", seat.campaign.pk)
        found = seat.campaign.fights.filter(pk__in=made_by(beats)).values_list("pk", "running")
        return {
            str(pk): Went("Under way", url, running=True) if running else Went("The fight is over")
            for pk, running in found
        }
