"""A live page as regions, each of which is sent again when an event touches it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails

from characters.ledger.events import Kind
from characters.models import Event
from characters.models.event import EventQuerySet
from characters.web import live
from characters.web.access import Seat, SheetSeat
from characters.web.fragments import partials

Context = dict[str, Any]

ROLLS = frozenset({Kind.ROLL, Kind.AMENDMENT, Kind.REVEAL})
REQUESTS = frozenset({Kind.REQUEST, Kind.REQUEST_STEP})
POSTS = frozenset({Kind.POST, Kind.POST_EDIT})
SHOPS = frozenset({Kind.SHOP, Kind.SHOP_EDIT})
CALLS = frozenset({Kind.NUDGE, Kind.MEMBERS, Kind.SETTINGS, Kind.RULES, *POSTS, *REQUESTS})
"""These can change what waits for someone."""
WHOLE_PAGE = frozenset({Kind.MEMBERS, Kind.SETTINGS, Kind.RULES})
"""These can change anything, such as who is a GM."""


@dataclass(frozen=True)
class Region:
    name: str
    """Of a template partial, and the id of its one root element."""
    kinds: Collection[Kind]
    load: Callable[[], Context] = dict
    """What it shows. Not called unless it is sent."""
    template: str = ""
    """Where the partial is, if not in the page's own template."""
    update: Callable[[EventQuerySet], Context] | None = None
    """Takes the place of `load` for a page that is open, and is given the events that it lacks."""
    touched: Callable[[set[str], EventQuerySet], bool] = lambda kinds, news: True
    """A closer look at such events, and their kinds, for a region that they seldom change."""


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
    now = now._replace(event=live.newest(now.log().filter(pk__lte=seat.log_end)))
    context["live_token"] = live.token(request, now)
    news, target = _news(request, seat, now), HtmxDetails(request).target
    if news is not None and isinstance(seat, SheetSeat) and not about_others:
        news = news.filter(Q(character=None) | Q(character=seat.character))
    kinds = (
        set() if news is None else set(news.order_by().values_list("kind", flat=True).distinct())
    )
    if news is None or target == "main" or kinds & WHOLE_PAGE:
        for region in regions:
            context |= region.load()
        return render(request, template, context, status=status)
    changed = [
        each
        for each in regions
        if each.name == target or (kinds.intersection(each.kinds) and each.touched(kinds, news))
    ]
    for region in changed:
        context |= region.update(news) if region.update else region.load()
    names = {region.name: f"{region.template or template}#{region.name}" for region in changed}
    return partials(request, names | {"live": "characters/web/poll.html"}, context, status=status)


def _news(request: HttpRequest, seat: Seat, now: live.Position) -> EventQuerySet | None:
    """The events since the page was last sent. None if that is not known."""
    was = live.position_of(request)
    if was is None or was[:3] != now[:3]:
        return None
    events = now.log().filter(pk__lte=seat.log_end)
    if was.event:
        shown = Event.objects.filter(uuid=was.event).values_list("pk", flat=True).first()
        if shown is None:
            # The site has been restored from a backup.
            return None
        events = events.filter(pk__gt=shown)
    return events
