"""What a request adds to the result of a roll that answers it, such as who won."""

from typing import Any

from django import template
from django.template.context import Context

from campaigns.requests.visibility import requests_for, see_request, with_asks
from characters.web.access import SheetSeat

register = template.Library()


@register.inclusion_tag("campaigns/requests/part_of.html", takes_context=True)
def part_of_request(context: Context) -> dict[str, Any]:
    seat, roll = context["seat"], context["roll"]
    # Only an opponent with no sheet answers a request without naming who asked.
    if isinstance(seat, SheetSeat) and not roll.asker:
        return {"ask": None}
    known = with_asks(requests_for(seat.campaign, seat.viewer))
    found = known.filter(asks__roll__uuid=roll.uuid).first()
    call = see_request(seat.campaign, found, seat.viewer) if found else None
    asks = call.asks if call else []
    own = next((ask for ask in asks if ask.roll and ask.roll.uuid == roll.uuid), None)
    if call is None or own is None:
        return {"ask": None}
    # Each opponent's part holds its verdict, and a lone actor has met them all.
    verdicts = call.verdicts if call.acting == [own] else [own.verdict] if own.verdict else []
    if own.outcome and len(call.acting) > 1:
        verdicts = [f"{own.outcome} {own.beaten_by}".strip()]
    return {"campaign": seat.campaign, "call": call, "ask": own, "verdicts": verdicts}
