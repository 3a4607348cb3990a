"""The panels of the table. Each is a partial in `table.html`, and what it shows is loaded here."""

from datetime import datetime
from functools import cached_property

from django.http import HttpRequest

from campaigns.access import CampaignSeat, characters_at
from campaigns.requests.visibility import current_requests
from campaigns.table.feed_filter import FeedFilter
from campaigns.table.visits import note_visit
from characters.ledger.events import Kind
from characters.models import Character
from characters.rolls.feeds import feed, rolls_for
from characters.rolls.scenes import has_daily_limit, tried_today
from characters.web.regions import REQUESTS, ROLLS, Context, Region
from rules.engine.listing import tries_used

FEED_PAGE = 20
FEW = 5


class Panels:
    def __init__(self, request: HttpRequest, seat: CampaignSeat, since: datetime) -> None:
        self.request, self.seat, self.since = request, seat, since
        self.campaign, self.viewer = seat.campaign, seat.viewer

    def regions(self) -> list[Region]:
        return [
            Region("asking_panel", {Kind.SHEET}, self.has_party),
            Region("to_do", {Kind.SHEET, *ROLLS} if self.seat.is_gm else (), self.to_do),
            Region(
                "request_list", {Kind.SHEET, Kind.AMENDMENT, Kind.REVEAL, *REQUESTS}, self.requests
            ),
            Region("party", {Kind.SHEET, Kind.DAY, Kind.TRIES}, self.party),
            Region("latest", {Kind.WEBHOOK, *ROLLS}, self.latest),
        ]

    @cached_property
    def characters(self) -> list[Character]:
        return characters_at(self.seat)

    @cached_property
    def playing(self) -> list[Character]:
        return [each for each in self.characters if not (each.npc or each.benched)]

    def has_party(self) -> Context:
        return {"has_party": bool(self.playing)}

    def to_do(self) -> Context:
        if not self.seat.is_gm:
            return {}
        held = rolls_for(self.campaign, self.viewer).filter(waiting=True)
        drafts = (each for each in self.playing if each.draft)
        return {
            "blocked": [(each, problems) for each in drafts if (problems := each.problems)],
            "waiting": feed(held, self.viewer, FEW),
        }

    def requests(self) -> Context:
        return {"requests": current_requests(self.campaign, self.viewer), **self.has_party()}

    def party(self) -> Context:
        book, me = self.campaign.book, self.seat.user.pk
        tried = tried_today(self.campaign) if has_daily_limit(book.skills.values()) else {}
        return {
            "party": [(each, tries_used(book, str(each.pk), tried)) for each in self.playing],
            "aside": [each for each in self.characters if each.npc or each.benched],
            "has_own": any(each.owner_id == me and not each.npc for each in self.characters),
        }

    def latest(self) -> Context:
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
