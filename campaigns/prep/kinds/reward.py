"""A beat that gives XP, gil and loot."""

from typing import Any
from uuid import UUID

from campaigns.access import CampaignSeat
from campaigns.models import Beat
from campaigns.models.plans import PlannedReward
from campaigns.prep.beat_form import BeatForm, who_field
from campaigns.prep.kinds.kind import BeatKind, Odds, Went, first_words, made_by, read
from campaigns.prep.party import Party
from campaigns.shops.exchanges import Side
from campaigns.shops.forms import RewardFields
from campaigns.shops.lines import Catalogue, Lines
from campaigns.shops.rewards import Rewards, give_rewards, shares_of
from characters.models import Entry
from characters.models.campaign import User
from characters.web.fields import Either
from rules.engine.errors import Refused
from rules.engine.levels.experience import experience, xp_of
from rules.engine.wording import dotted, number


class RewardForm(BeatForm, RewardFields):
    plan_type, name_hint = PlannedReward, "Players read it as the reason."
    divided = Either("For each", "To divide", label="These are")
    who = who_field("Who shares")

    def plan(self, data: dict[str, Any]) -> PlannedReward:
        if not (data["xp"] or data["gil"] or data["loot"]):
            raise Refused("Type some XP, gil or loot.", "xp")
        plan: PlannedReward = super().plan({**data, "loot": self.typed("loot")})
        return plan

    def usual_name(self, plan: PlannedReward) -> str:
        return "Rewards"


def _rewards(name: str, plan: PlannedReward) -> Rewards:
    return Rewards(
        xp=plan.xp or 0,
        gil=plan.gil or 0,
        divided=plan.divided,
        to_purse=plan.to_purse,
        loot=read(Lines(), plan.loot, "loot"),
        reason=name,
    )


def _amounts(xp: int | None, gil: int | None) -> str:
    return dotted(f"{number(xp)} XP" if xp else "", f"{number(gil)} gil" if gil else "")


def _share(side: Side) -> Odds:
    character, before, after = side.holder, side.holder.sheet, side.sheet
    book = character.campaign.book
    xp = experience(book, after)
    gets = _amounts(xp.value - xp_of(book, before), after.gil - before.gil)
    rises = f"Level {after.level + 1}" if xp.ready else ""
    short = f"{number(xp.goal - xp.value)} XP short of a level" if xp.goal > xp.value else ""
    return Odds(character.public_name, rises, (dotted(gets or "Nothing", short),), character)


class RewardKind(BeatKind):
    key, label, icon, verb, form = "reward", "Reward", "gift", "Give", RewardForm

    def summary(self, party: Party, beat: Beat) -> str:
        plan, amounts = beat.plan, _amounts(beat.plan.xp, beat.plan.gil)
        return dotted(
            amounts + " each" * bool(amounts and not plan.divided), first_words(plan.loot)
        )

    def outlook(self, party: Party, beat: Beat) -> list[Odds]:
        rewards, catalogue = _rewards("", beat.plan), Catalogue(party.campaign.book)
        shares, purse = shares_of(party.chosen(beat.plan.who), rewards)
        lines = [_share(side) for side, _ in shares] if any(s.changes for s, _ in shares) else []
        stashed = [f"{number(purse)} gil"] if purse else []
        for line in rewards.loot:
            item = catalogue.item(line)
            worth = f", worth {number(item.price)} gil" if item.price else ", with no price"
            stashed.append(f"{item.name} ×{line.count or 1}{worth}")
        return lines + [Odds("To the stash", "", tuple(stashed), icon="package")] * bool(stashed)

    def fire(self, gm: User, party: Party, beat: Beat) -> list[UUID]:
        ids = [each.pk for each in party.chosen(beat.plan.who)]
        return [give_rewards(gm, party.campaign, ids, _rewards(beat.name, beat.plan))[0].uuid]

    def went(self, seat: CampaignSeat, beats: list[Beat]) -> dict[str, Went]:
        found = Entry.objects.filter(uuid__in=made_by(beats)).values_list("uuid", "reversal")
        return {
            str(pk): Went("Taken back", undone=True) if reversal else Went("Given", undo=pk)
            for pk, reversal in found
        }
