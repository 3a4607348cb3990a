"""What a request adds to the page of a roll that answers it."""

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
    own = (ask for ask in call.asks if ask.roll and ask.roll.uuid == uuid) if call else iter(())
    return {"campaign": seat.campaign, "call": call, "ask": next(own, None)}
