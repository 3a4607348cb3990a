"""Makes a roll once for each submission, and shows its result in the drawer."""

from collections.abc import Callable, Mapping
from urllib.parse import urlencode, urlsplit
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django_htmx.middleware import HtmxDetails

from characters.models import Roll
from characters.rolls.applying import Apply
from characters.rolls.feeds import rolls_with
from characters.rolls.results import Result
from characters.rolls.visibility import knows_of, see
from characters.web.access import SheetSeat, open_sheet
from characters.web.actions import Actions
from characters.web.fragments import as_uuid, fragment, partials
from characters.web.submissions import once
from rules.queries import columns

RESULT = "characters/rolls/result.html"
AGAIN = ("skill", "use", "action", "secrecy", "target")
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
    return _result(seat, Actions(request, seat, [Apply]), rolls, again)


@columns("uuid")
def _following(roll: UUID) -> QuerySet[Roll]:
    return Roll.objects.filter(follows__uuid=roll).order_by()


def earlier_result(request: HttpRequest, seat: SheetSeat) -> HttpResponse:
    """For a roll that was sent again, and for an open result that may have changed."""
    uuid = as_uuid(request.GET["rolled"])
    here = seat.campaign.pk, seat.character.pk
    found = reversed(rolls_with([uuid, *_following(uuid)]))
    rolls = [
        r for r in found if (r.campaign_id, r.character_id) == here and knows_of(r, seat.viewer)
    ]
    if not rolls:
        raise Http404
    actions = Actions(request, seat, [Apply])
    if response := actions.handle():
        return response
    again = {name: request.GET[name] for name in AGAIN if name in request.GET}
    return _result(seat, actions, rolls, again, repeat="repeat" in request.GET)


def _result(
    seat: SheetSeat,
    actions: Actions,
    rolls: list[Roll],
    again: Mapping[str, str],
    *,
    repeat: bool = False,
) -> HttpResponse:
    """`again` opens the same check, with the secrecy and the targets that were chosen for it.

    It names no action once the last of an item is gone.
    """
    request = actions.request
    follows = {**again, "rolled": rolls[0].uuid, **({"repeat": 1} if repeat else {})}
    seen = [shown for roll in rolls if (shown := see(roll, seat.viewer))]
    context = {
        "seat": seat,
        "title": seen[0].title if len(seen) == 1 else "Two rolls",
        "results": [Result(roll) for roll in seen],
        "again": f"{request.path}?{urlencode(again)}" if again.keys() & {"skill", "action"} else "",
        "page_url": f"{request.path}?{urlencode(follows)}",
        "repeat": repeat,
        "forms": actions,
    }
    htmx = HtmxDetails(request)
    if urlsplit(htmx.current_url or "").path != request.path:
        return fragment(request, RESULT, context, status=actions.status)
    # A drawer's own page is not live, so its HP and MP come with the result.
    context["seat"] = open_sheet(request, seat.character.pk, or_monster=True)
    parts = {htmx.target or "": f"{RESULT}#fragment", "vitals": "characters/web/vitals.html"}
    return partials(request, parts, context, status=actions.status)
