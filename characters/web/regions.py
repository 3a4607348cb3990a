"""A live page as regions, each of which is sent again when an event touches it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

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
CALLS = frozenset({Kind.NUDGE, Kind.MEMBERS, Kind.SETTINGS, *POSTS, *REQUESTS})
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


SHEET_HEADING = Region("heading", {Kind.SHEET, Kind.DAY}, template="characters/base.html")


def render_live(
    request: HttpRequest,
    seat: Seat,
    template: str,
    regions: Sequence[Region],
    context: Context,
    *,
    status: int = 200,
    mark: str = "",
) -> HttpResponse:
    """The whole page or, for one that is open, its target and the regions that have changed."""
    context = {"seat": seat, "campaign": seat.campaign, **context}
    if isinstance(seat, SheetSeat):
        context["character"], regions = seat.character, [SHEET_HEADING, *regions]
    now = live.Position(str(seat.campaign.pk), seat.user.pk, seat.is_gm, "", mark)
    now = now._replace(event=live.newest(now.log().filter(pk__lte=seat.log_end)))
    context["live_token"] = live.token(request, now)
    changed = _changed(request, seat, regions, now)
    for region in regions if changed is None else changed:
        context |= region.load()
    if changed is None:
        return render(request, template, context, status=status)
    names = {region.name: f"{region.template or template}#{region.name}" for region in changed}
    return partials(request, names | {"live": "characters/web/poll.html"}, context, status=status)


def _changed(
    request: HttpRequest, seat: Seat, regions: Sequence[Region], now: live.Position
) -> list[Region] | None:
    """None if all of the page is due."""
    was, target = live.position_of(request), HtmxDetails(request).target
    if was is None or was[:3] != now[:3] or target == "main":
        return None
    events = now.log().filter(pk__lte=seat.log_end)
    if was.event:
        shown = Event.objects.filter(uuid=was.event).values_list("pk", flat=True).first()
        if shown is None:
            # The site has been restored from a backup.
            return None
        events = events.filter(pk__gt=shown)
    if isinstance(seat, SheetSeat):
        events = events.filter(character=None) | events.filter(character=seat.character)
    kinds = set(events.order_by().values_list("kind", flat=True).distinct())
    if kinds & WHOLE_PAGE:
        return None
    return [each for each in regions if each.name == target or kinds.intersection(each.kinds)]
