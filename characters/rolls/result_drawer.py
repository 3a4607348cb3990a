"""Makes a roll once for each submission, and shows its result in the drawer."""

from collections.abc import Callable, Mapping
from urllib.parse import urlencode

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_list_or_404, redirect
from django_htmx.middleware import HtmxDetails

from characters.models import Roll
from characters.rolls.applying import Apply
from characters.rolls.feeds import rolls_for
from characters.rolls.results import Result
from characters.rolls.visibility import see
from characters.web.access import SheetSeat
from characters.web.actions import Actions
from characters.web.fragments import as_uuid, fragment
from characters.web.submissions import once

AGAIN = ("skill", "use", "action", "secrecy")
"""The parts of a query that open the same check again."""


def roll_once(
    request: HttpRequest, seat: SheetSeat, again: Mapping[str, str], make: Callable[[], list[Roll]]
) -> HttpResponse:
    rolls: list[Roll] = []
    again = {name: value for name, value in again.items() if value}

    def work() -> HttpResponse:
        rolls.extend(make())
        if not HtmxDetails(request):
            return redirect(rolls[0])
        repeat = {**again, "rolled": rolls[0].uuid, "repeat": 1}
        return HttpResponseRedirect(f"{request.path}?{urlencode(repeat)}")

    response = once(request, work)
    if not HtmxDetails(request):
        return response
    return _result(Actions(request, seat, [Apply]), rolls, again)


def earlier_result(request: HttpRequest, seat: SheetSeat) -> HttpResponse:
    """For a roll that was sent again, and for an open result that may have changed."""
    uuid = as_uuid(request.GET["rolled"])
    theirs = rolls_for(seat.campaign, seat.viewer).filter(character=seat.character)
    rolls = get_list_or_404(theirs.filter(Q(uuid=uuid) | Q(follows__uuid=uuid)).order_by("id"))
    actions = Actions(request, seat, [Apply])
    if response := actions.handle():
        return response
    again = {name: request.GET[name] for name in AGAIN if name in request.GET}
    return _result(actions, rolls, again, repeat="repeat" in request.GET)


def _result(
    actions: Actions, rolls: list[Roll], again: Mapping[str, str], *, repeat: bool = False
) -> HttpResponse:
    """`again` opens the same check, with the secrecy that was chosen for it."""
    request, seat = actions.request, actions.seat
    follows = {**again, "rolled": rolls[0].uuid, **({"repeat": 1} if repeat else {})}
    seen = [shown for roll in rolls if (shown := see(roll, seat.viewer))]
    context = {
        "seat": seat,
        "title": seen[0].title if len(seen) == 1 else "Two rolls",
        "results": [Result(roll) for roll in seen],
        "again": f"{request.path}?{urlencode(again)}",
        "page_url": f"{request.path}?{urlencode(follows)}",
        "repeat": repeat,
        "forms": actions,
    }
    return fragment(request, "characters/rolls/result.html", context, status=actions.status)
