"""The drawer that ends a fight, and then offers to take that back."""

from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.functional import cached_property

from campaigns.access import CampaignSeat, open_campaign
from campaigns.fights.ending import Proposal, end_fight, propose
from campaigns.fights.roster import reopen
from campaigns.models import Fight
from campaigns.requests.forms import several
from campaigns.shops.lines import Lines
from campaigns.shops.rewards import Rewards
from characters.models import Entry
from characters.rolls.scenes import in_play
from characters.web.actions import Action, Actions
from characters.web.fields import WholeNumber
from characters.web.fragments import fragment
from characters.web.ids import stamp_of
from rules.engine.errors import Refused
from rules.engine.sheet import HIGHEST_AMOUNT
from rules.engine.wording import dotted


@dataclass(frozen=True)
class EndingSeat(CampaignSeat):
    all_beaten: bool

    @cached_property
    def fight(self) -> Fight | None:
        """The one that is running, or else the latest."""
        return self.campaign.fights.order_by("-running", "-created_at").first()

    @cached_property
    def proposal(self) -> Proposal | None:
        fight = self.fight
        return propose(fight, all_beaten=self.all_beaten) if fight and fight.running else None


class _Ending(Action[EndingSeat]):
    gm_only = True
    fight = forms.UUIDField(widget=forms.HiddenInput)


class EndWithRewards(_Ending):
    do = "end_with_rewards"
    xp = WholeNumber(0, HIGHEST_AMOUNT, label="XP in all", required=False)
    gil = WholeNumber(0, HIGHEST_AMOUNT, label="Gil in all", required=False)
    xp_for = several("Who shares the XP")
    gil_for = several("Who shares the gil")
    to_purse = forms.BooleanField(label="Put all the gil in the party’s purse", required=False)
    loot = Lines(help_text="One to a line. Players claim it from the stash.")

    def prepare(self) -> None:
        campaign, proposal = self.seat.campaign, self.seat.proposal
        party = [(str(each.pk), campaign.label(each)) for each in in_play(campaign, npcs=False)]
        self.everyone = [UUID(pk) for pk, _ in party]
        self.offer("gil_for", party)
        self.offer("xp_for", party)
        if proposal and self.seat.fight:
            why = {str(pk): reason.lower() for pk, reason in proposal.without_xp.items()}
            self.offer("xp_for", [(k, f"{n} ({why[k]})" if k in why else n) for k, n in party])
            fought = [str(each.pk) for each in proposal.party]
            self.initial = {
                "fight": self.seat.fight.pk,
                "xp": proposal.xp or None,
                "gil": proposal.gil or None,
                "xp_for": [pk for pk in fought if pk not in why],
                "gil_for": fought,
                "loot": "\n".join(map(str, proposal.loot)),
            }

    @property
    def stamp(self) -> str:
        return stamp_of(self.initial)

    def recount(self) -> None:
        """For a form that was filled in under the other count. What the GM typed stays."""
        other = EndWithRewards(replace(self.seat, all_beaten=not self.seat.all_beaten)).initial
        for name in ("xp", "gil", "loot"):
            if self.data.get(name, "").split() == str(other.get(name) or "").split():
                self.repost(**{name: str(self.initial.get(name) or "")})

    def _rewards(self, data: dict[str, Any]) -> Rewards | None:
        xp, gil, name = data["xp"] or 0, data["gil"] or 0, self.seat.fight and self.seat.fight.name
        if xp and not data["xp_for"]:
            raise Refused("Choose who shares it, or clear the XP.", "xp_for")
        if gil and not (data["gil_for"] or data["to_purse"]):
            raise Refused("Choose who shares it, or put it in the purse.", "gil_for")
        if not (xp or gil or data["loot"]):
            return None
        return Rewards(
            xp=xp,
            gil=gil,
            divided=True,
            to_purse=data["to_purse"],
            loot=data["loot"],
            reason=name or "The fight",
            without_xp=frozenset(self.everyone).difference(data["xp_for"]),
            without_gil=frozenset(self.everyone).difference(data["gil_for"]),
        )

    @property
    def shares(self) -> str:
        """What each would get, as the boxes stand."""
        if self.is_bound and not self.is_valid():
            return " ".join(f"{box.label}: {error}" for box in self for error in box.errors)
        data = self.cleaned_data if self.is_bound else self.initial
        gil, takers = data["gil"] or 0, [] if data.get("to_purse") else data["gil_for"]
        shared = {"XP": (data["xp"], data["xp_for"]), "gil": (gil, takers)}
        purse = gil % len(takers) if takers else gil
        each = (
            f"{amount:,} ÷ {len(who)} = {amount // len(who):,} {noun} each"
            for noun, (amount, who) in shared.items()
            if amount and who
        )
        loot = ", ".join(filter(None, (self["loot"].value() or "").splitlines()))
        return dotted(
            *each, f"{purse:,} gil to the purse" if purse else "", loot and f"Loot: {loot}"
        )

    def perform(self, data: dict[str, Any]) -> str:
        seat = self.seat
        end_fight(seat.user, seat.campaign, data["fight"], self.everyone, self._rewards(data))
        return ""


class EndWithNothing(_Ending):
    do = "end_with_nothing"

    def perform(self, data: dict[str, Any]) -> str:
        end_fight(self.seat.user, self.seat.campaign, data["fight"])
        return ""


class UndoEnding(_Ending):
    do = "undo_ending"

    def perform(self, data: dict[str, Any]) -> str:
        reopen(self.seat.user, self.seat.campaign, data["fight"], self.accepted)
        return "The fight goes on, and its rewards are taken back."


def ending(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk).widened(EndingSeat, all_beaten="all" in request.GET)
    seat.require(gm=True)
    actions = Actions(request, seat, [EndWithRewards, EndWithNothing, UndoEnding])
    if "preview" in request.POST:
        actions.made[EndWithRewards.do] = form = EndWithRewards(seat, request.POST)
        if "recount" in request.POST:
            form.recount()
    elif response := actions.handle():
        return response
    context: dict[str, Any] = {"seat": seat, "forms": actions}
    if seat.fight and not seat.fight.running:
        given = seat.fight.closing.filter(kind=Entry.Kind.EDIT, reversal=None)
        context["given"] = given.select_related("character").order_by("pk")
    return fragment(request, "campaigns/fights/ending.html", context, status=actions.status)
