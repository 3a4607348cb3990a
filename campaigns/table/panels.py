"""The panels of the table. Each is a partial in `table.html`, and what it shows is loaded here."""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from typing import cast
from uuid import UUID

from django.http import HttpRequest

from campaigns.access import CampaignSeat, characters_at
from campaigns.models import Ask
from campaigns.requests.check_form import AskFor
from campaigns.requests.forms import SkillSeat
from campaigns.requests.panel import odds_panel, recent_skills
from campaigns.requests.visibility import SeenRequest, current_requests
from campaigns.table.feed_filter import FeedFilter
from campaigns.table.visits import note_visit
from characters.ledger.events import Kind
from characters.models import Character
from characters.rolls.feeds import feed, rolls_for
from characters.rolls.scenes import has_daily_limit, scene_of, tried_today
from characters.sheet.views import call_for
from characters.web.access import SheetSeat
from characters.web.regions import REQUESTS, ROLLS, Context, Region
from rules.engine.listing import tries_used

FEED_PAGE = 20
FEW = 5


class Panels:
    def __init__(self, request: HttpRequest, seat: CampaignSeat, since: datetime) -> None:
        self.request, self.seat, self.since = request, seat, since
        self.campaign, self.viewer = seat.campaign, seat.viewer

    def regions(self) -> list[Region]:
        tasks = {Kind.SHEET, Kind.WEBHOOK, *ROLLS, *REQUESTS} if self.seat.is_gm else ()
        calls = () if self.seat.is_gm else {Kind.SHEET, Kind.TRIES, Kind.DAY, *REQUESTS}
        return [
            Region("subtitle", {Kind.DAY}, template="campaigns/base.html"),
            Region("tools", {Kind.SHEET, Kind.DAY}, self.tools),
            Region("asks", calls, self.calls, template="characters/sheet/sheet.html"),
            Region("party", {Kind.SHEET, Kind.DAY, Kind.TRIES}, self.party),
            Region("to_do", tasks, self.to_do),
            Region("asking_panel", {Kind.SHEET} if self.seat.is_gm else (), self.odds),
            Region("requests", {Kind.SHEET, Kind.AMENDMENT, Kind.REVEAL, *REQUESTS}, self.requests),
            Region("rolls", ROLLS, self.rolls),
        ]

    @cached_property
    def characters(self) -> list[Character]:
        return characters_at(self.seat)

    @cached_property
    def playing(self) -> list[Character]:
        return [each for each in self.characters if not (each.npc or each.benched)]

    @cached_property
    def in_play(self) -> list[Character]:
        """The party, and then any NPCs."""
        return self.playing + [each for each in self.characters if each.npc and not each.benched]

    @cached_property
    def current(self) -> list[SeenRequest]:
        return current_requests(self.campaign, self.viewer)

    @cached_property
    def tried(self) -> Mapping[str, int]:
        limited = has_daily_limit(self.campaign.book.skills.values())
        return tried_today(self.campaign) if limited else {}

    def calls(self) -> Context:
        """What a player is asked to roll, as on the sheet. A GM rolls from the request itself."""
        if self.seat.is_gm or not self.seat.can_play:
            return {}
        own = {each.pk: each for each in self.characters if each.owner_id == self.seat.user.pk}
        asks = self.campaign.asks.filter(character__in=own, state=Ask.State.OPEN)
        calls = []
        for ask in asks.select_related("request"):
            character = own[cast(UUID, ask.character_id)]
            if ask.unreadable or character.unreadable:
                continue
            seat = self.seat.widened(SheetSeat, character=character)
            call = call_for(seat, scene_of(character, tried=self.tried), ask.as_open())
            calls.append(call | {"lead": f"{ask.name} · {call['lead']}"} if len(own) > 1 else call)
        return {"calls": calls}

    def tools(self) -> Context:
        me = self.seat.user.pk
        return {
            "has_party": bool(self.playing),
            "has_anyone": bool(self.in_play),
            "has_own": any(each.owner_id == me and not each.npc for each in self.characters),
            "own": next((c for c in self.playing if c.owner_id == me and not c.unreadable), None),
        }

    def party(self) -> Context:
        book, tried = self.campaign.book, self.tried
        return {
            "party": [(each, tries_used(book, str(each.pk), tried)) for each in self.in_play],
            "benched": [each for each in self.characters if each.benched],
            "has_party": bool(self.playing),
        }

    def to_do(self) -> Context:
        if not (self.seat.is_gm and self.seat.can_play):
            return {}
        held = feed(rolls_for(self.campaign, self.viewer).filter(waiting=True), self.viewer, FEW)
        drafts = (each for each in self.playing if each.draft)
        blocked = [(each, problems) for each in drafts if (problems := each.problems)]
        bonuses = [each for each in self.current if each.needs_bonus]
        failing = self.campaign.fails_to_post()
        return {
            "blocked": blocked,
            "bonuses": bonuses,
            "failing": failing,
            "waiting": held,
            "tasks": len(blocked) + len(bonuses) + failing + len(held.rolls),
        }

    def odds(self) -> Context:
        if not (self.seat.is_gm and self.seat.can_play and self.playing):
            return {}
        recent = recent_skills(self.campaign, self.in_play)
        if not recent:
            return {}
        seat = self.seat.widened(SkillSeat, ref=recent[0], characters=self.in_play)
        return {"panel": odds_panel(AskFor(seat), recent)}

    def requests(self) -> Context:
        return {
            "open_requests": [each for each in self.current if each.open],
            "finished": [each for each in self.current if not each.open],
        }

    def rolls(self) -> Context:
        rolls = rolls_for(self.campaign, self.viewer)
        filtered = any(self.request.GET.get(name) for name in FeedFilter.base_fields)
        filters = FeedFilter(self.request.GET) if filtered else None
        shown = feed(filters.narrow(rolls, self.seat) if filters else rolls, self.viewer, FEED_PAGE)
        lately = rolls.filter(revealed_at__gt=self.since).order_by("-revealed_at")
        revealed, listed = feed(lately, self.viewer, FEW).rolls, {r.uuid for r in shown.rolls}
        if not filtered and (revealed or any(roll.at > self.since for roll in shown.rolls)):
            note_visit(self.request, self.seat)
        return {
            "feed": shown,
            "filters": filters,
            "filtered": filtered,
            "revealed": [roll for roll in revealed if roll.uuid not in listed],
            "since": self.since,
        }
