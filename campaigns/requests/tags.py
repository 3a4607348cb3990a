"""What a request adds to the result of a roll that answers it, such as who won."""

from typing import Any

from django import template
from django.template.context import Context

from campaigns.requests.visibility import requests_for, see_request, with_asks

register = template.Library()


@register.inclusion_tag("campaigns/requests/part_of.html", takes_context=True)
def part_of_request(context: Context) -> dict[str, Any]:
    seat, uuid = context["seat"], context["roll"].uuid
    found = (
        with_asks(requests_for(seat.campaign, seat.viewer)).filter(asks__roll__uuid=uuid).first()
    )
    call = see_request(seat.campaign, found, seat.viewer) if found else None
    asks = call.asks if call else []
    own = next((ask for ask in asks if ask.roll and ask.roll.uuid == uuid), None)
    # Each opponent's part holds its verdict, and whoever acts has met them all.
    met = [own] if own and own.verdict else asks if own is next(iter(asks), None) else []
    verdicts = list(dict.fromkeys(ask.verdict for ask in met if ask.verdict))
    return {"campaign": seat.campaign, "call": call, "ask": own, "verdicts": verdicts}
