"""A live page as regions, each of which is sent again when an event touches it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails

from characters.ledger.events import Kind
from characters.models import Event
from characters.web import live
from characters.web.access import Seat, SheetSeat
from characters.web.fragments import partials

Context = dict[str, Any]

ROLLS = frozenset({Kind.ROLL, Kind.AMENDMENT, Kind.REVEAL})
REQUESTS = frozenset({Kind.REQUEST, Kind.REQUEST_STEP})
POSTS = frozenset({Kind.POST, Kind.POST_EDIT})
SHOPS = frozenset({Kind.SHOP, Kind.SHOP_EDIT})
FIGHTS = frozenset({Kind.FIGHT, Kind.FIGHT_EDIT, Kind.TURN})
CALLS = frozenset({Kind.NUDGE, Kind.MEMBERS, Kind.SETTINGS, Kind.RULES, *POSTS, *REQUESTS, *FIGHTS})
"""These can change what waits for someone."""
WHOLE_PAGE = frozenset({Kind.MEMBERS, Kind.SETTINGS, Kind.RULES, Kind.FIGHT})
"""These can change anything, such as who is a GM, or whether a fight is on."""


@dataclass(frozen=True)
class Region:
    name: str
    """Of a template partial, and the id of its one root element."""
    kinds: Collection[Kind]
    load: Callable[[], Context] = dict
    """What it shows. Not called unless it is sent."""
    template: str = ""
    """Where the partial is, if not in the page's own template."""
    update: Callable[[list[Event]], Context | None] | None = None
    """Takes the place of `load` for a page that is open.

    It is given the new events of its kinds, and returns None if they leave it unchanged.
    """

    def after(self, news: list[Event], *, wanted: bool) -> Context | None:
        """What an open page is sent of it, if anything. One that is `wanted` is always sent."""
        own = [event for event in news if event.kind in self.kinds]
        if not (own or wanted):
            return None
        shown = self.update(own) if self.update else self.load()
        return self.load() if shown is None and wanted else shown


def untouched(shown: Sequence[UUID], news: list[Event], most: int) -> set[UUID]:
    """The rows that an open page has as they are, in a list of the first `most` of some things.

    Each is sent as an empty `data-keep` element. One near the end may have moved up into the list.
    """
    touched = {event.subject for event in news if event.subject}
    return set(shown[: max(most - len(touched), 0)]) - touched if touched else set()


SHEET_HEADING = Region("heading", {Kind.SHEET, Kind.DAY}, template="characters/base.html")


def render_live(
    request: HttpRequest,
    seat: Seat,
    template: str,
    regions: Sequence[Region],
    context: Context,
    *,
    status: int = 200,
    about_others: bool = False,
) -> HttpResponse:
    """The whole page or, for one that is open, its target and the regions that have changed.

    A character's page follows other characters' events only if it is `about_others`.
    """
    context = {"seat": seat, "campaign": seat.campaign, **context}
    if isinstance(seat, SheetSeat):
        context["character"], regions = seat.character, [SHEET_HEADING, *regions]
    now = live.Position(str(seat.campaign.pk), seat.user.pk, seat.is_gm, "")
    log = seat.campaign.pk, seat.viewer, seat.log_end
    was, target = live.position_of(request), HtmxDetails(request).target
    news = live.since(*log, was.event) if was and was[:3] == now[:3] else None
    if was is None or news is None:
        newest = live.newest(*log)
    else:
        newest = str(news[0].uuid) if news else was.event
    context["live_token"] = live.token(request, now._replace(event=newest))
    if isinstance(seat, SheetSeat) and not about_others:
        context["only_about"] = seat.character.pk
        news = news and [each for each in news if each.character_id in (None, seat.character.pk)]
    if news is None or target == "main" or any(event.kind in WHOLE_PAGE for event in news):
        for region in regions:
            context |= region.load()
        return render(request, template, context, status=status)
    names = {}
    for region in regions:
        if (shown := region.after(news, wanted=region.name == target)) is not None:
            context |= shown
            names[region.name] = f"{region.template or template}#{region.name}"
    return partials(request, names | {"live": "characters/web/poll.html"}, context, status=status)
