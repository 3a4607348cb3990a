"""The panels of the table. Each is a partial in `table.html`, and what it shows is loaded here."""

from collections.abc import Iterable, Mapping
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.functional import cached_property

from campaigns.access import CampaignSeat, characters_at
from campaigns.models import Campaign
from campaigns.prep.rows import SCENE_CHANGES, scene_panel
from campaigns.requests.check_form import AskFor
from campaigns.requests.forms import SkillSeat
from campaigns.requests.panel import odds_panel, recent_skills
from campaigns.requests.request_page import kept_requests
from campaigns.requests.visibility import SeenRequest, current_requests
from campaigns.shops.stock import unpriced
from campaigns.timeline.owed import debts, owing
from campaigns.timeline.pages import Timeline
from characters.ledger.events import Kind
from characters.models import Character, Event, Roll, Viewer
from characters.rolls.feeds import feed, named, rolls_for
from characters.rolls.scenes import tried_today
from characters.web.regions import POSTS, REQUESTS, ROLLS, SHOPS, Context, Region
from characters.web.routine import Routine
from rules.engine.skill_lines import tries_used
from rules.queries import columns, rows

FEW = 5
MOST_OWED, MOST_REQUESTS = 20, 10
ON_ONE_CARD = {"hp", "mp", "gil", "statuses", "timers", "items", "growth", "notes"}
"""Changes to these fields of a sheet alter only its own card."""


@named
def _waiting(campaign: Campaign, viewer: Viewer) -> QuerySet[Roll]:
    return rolls_for(campaign, viewer).filter(waiting=True)[: FEW + 1]


@rows("character")
def _owed(campaigns: list[UUID]) -> QuerySet[Roll]:
    return owing(campaigns).reverse()[:MOST_OWED]


@columns("waiting", "owed")
def _work_of(rolls: list[UUID]) -> QuerySet[Roll]:
    return Roll.objects.filter(uuid__in=rolls).order_by()


class Panels:
    def __init__(self, request: HttpRequest, seat: CampaignSeat) -> None:
        self.request, self.seat = request, seat
        self.campaign, self.viewer = seat.campaign, seat.viewer
        self.routine = Routine(seat, ON_ONE_CARD)
        self._loaded: dict[frozenset[UUID], list[Character]] = {}

    def regions(self) -> list[Region]:
        tasks = {Kind.SHEET, Kind.WEBHOOK, *POSTS, *ROLLS, *REQUESTS, *SHOPS}
        unless_routine = self.routine.leaves
        return [
            Region("subtitle", {Kind.DAY}, template="campaigns/base.html"),
            Region("tools", {Kind.SHEET, Kind.DAY}, self.tools, update=self.new_tools),
            Region("party", {Kind.SHEET, Kind.DAY, Kind.TRIES}, self.party, update=self.new_cards),
            Region("to_do", tasks if self.seat.is_gm else (), self.to_do, update=self.more_to_do),
            Region(
                "scene_panel",
                SCENE_CHANGES if self.seat.is_gm else (),
                self.scene,
                template="campaigns/prep/panel.html",
                update=unless_routine(self.scene),
            ),
            Region(
                "asking_panel",
                {Kind.SHEET} if self.seat.is_gm else (),
                self.odds,
                update=unless_routine(self.odds),
            ),
            Region(
                "requests",
                {Kind.SHEET, Kind.AMENDMENT, Kind.REVEAL, Kind.NUDGE, *REQUESTS},
                self.requests,
                update=self.new_requests,
            ),
            Timeline(self.request, self.seat).region(),
            Region("composer", (), template="campaigns/timeline/timeline.html"),
        ]

    @cached_property
    def playing(self) -> list[Character]:
        return [each for each in self.seat.readable if not (each.npc or each.benched)]

    @cached_property
    def in_play(self) -> list[Character]:
        """The party, and then any NPCs."""
        return self.playing + [each for each in self.seat.readable if each.npc and not each.benched]

    @cached_property
    def own(self) -> Character | None:
        me = self.seat.user.pk
        return next((c for c in self.playing if c.owner_id == me and not c.unreadable), None)

    @cached_property
    def current(self) -> list[SeenRequest]:
        return current_requests(self.campaign, self.viewer)

    @cached_property
    def tried(self) -> Mapping[str, int]:
        return tried_today(self.campaign)

    def tools(self) -> Context:
        return {"has_anyone": bool(self.in_play), "own": self.own}

    def new_tools(self, news: list[Event]) -> Context | None:
        """A player's show their own HP."""
        changed, others = self.routine.apart(news)
        mine = (each.owner_id == self.seat.user.pk for each in self._in_play_among(changed))
        return self.tools() if others or (not self.seat.is_gm and any(mine)) else None

    def _in_play_among(self, ids: set[UUID]) -> list[Character]:
        if (key := frozenset(ids)) not in self._loaded:
            found = characters_at(self.seat, list(ids)) if ids else []
            self._loaded[key] = [each for each in found if not each.benched]
        return self._loaded[key]

    def _cards(self, characters: Iterable[Character]) -> list[tuple[Character, list[str]]]:
        book = self.campaign.book
        return [(each, tries_used(book, str(each.pk), self.tried)) for each in characters]

    def new_cards(self, news: list[Event]) -> Context | None:
        changed, others = self.routine.apart(news)
        if others or not changed:
            return self.party()
        found = self._in_play_among(changed)
        return {"party": self._cards(found), "only_cards": True} if found else None

    def party(self) -> Context:
        return {
            "party": self._cards(self.in_play),
            "benched": [each for each in self.seat.readable if each.benched],
            "has_party": bool(self.playing),
            "own": self.own,
        }

    def to_do(self) -> Context:
        if not self.seat.runs:
            return {}
        held = feed(_waiting(self.campaign, self.viewer), self.viewer, FEW)
        drafts = (each for each in self.playing if each.draft)
        blocked = [(each, problems) for each in drafts if (problems := each.problems)]
        ready = [each for each in self.playing if each.ready_to_level]
        bonuses = [each for each in self.current if each.needs_bonus]
        owed = debts(_owed([self.campaign.pk]))
        failing, finds = self.campaign.fails_to_post(), unpriced(self.campaign)
        return {
            "blocked": blocked,
            "ready": ready,
            "bonuses": bonuses,
            "owed": owed,
            "unpriced": finds,
            "failing": failing,
            "waiting": held,
            "tasks": len([*blocked, *ready, *bonuses, *owed, *finds, *held.rolls]) + failing,
        }

    def more_to_do(self, news: list[Event]) -> Context | None:
        """Most rolls bring no work."""
        _, news = self.routine.apart(news)
        if any(event.kind != Kind.ROLL for event in news):
            return self.to_do()
        work = _work_of([event.subject for event in news if event.subject])
        return self.to_do() if any(map(any, work)) else None

    def scene(self) -> Context:
        return {"prepared": scene_panel(self.seat)} if self.seat.runs else {}

    def odds(self) -> Context:
        if not (self.seat.runs and self.playing):
            return {}
        recent = recent_skills(self.campaign, self.in_play)
        if not recent:
            return {}
        seat = self.seat.widened(SkillSeat, ref=recent[0], characters=self.in_play)
        return {"panel": odds_panel(AskFor(seat), recent)}

    def requests(self) -> Context:
        return {"open_requests": self.current[:MOST_REQUESTS], "all_open": len(self.current)}

    def new_requests(self, news: list[Event]) -> Context | None:
        if not (news := self.routine.beyond_sheets(news)):
            return None
        return self.requests() | {"kept_requests": kept_requests(self.current, news, MOST_REQUESTS)}
