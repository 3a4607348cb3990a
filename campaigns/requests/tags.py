"""What a request adds to the result of a roll that answers it, such as who won."""

from typing import Any
from uuid import UUID

from django import template
from django.db.models import QuerySet
from django.template.context import Context

from campaigns.models import Ask
from campaigns.requests.visibility import see_request
from characters.rolls.visibility import SeenRoll
from characters.web.access import SheetSeat
from rules.queries import columns, first

register = template.Library()


@columns("request")
def _answered_by(roll: UUID) -> QuerySet[Ask]:
    return Ask.objects.filter(roll__uuid=roll)


@register.simple_tag(takes_context=True)
def part_of_request(context: Context, roll: SeenRoll) -> dict[str, Any]:
    seat = context.get("seat")
    # Only an opponent with no sheet answers a request without naming who asked.
    if seat is None or (isinstance(seat, SheetSeat) and not roll.asker):
        return {}
    found = first(_answered_by(roll.uuid))
    call = see_request(seat.campaign, seat.viewer, found) if found else None
    asks = call.asks if call else []
    own = next((ask for ask in asks if ask.roll and ask.roll.uuid == roll.uuid), None)
    if call is None or own is None:
        return {}
    # Each opponent's part holds its verdict, and a lone actor has met them all.
    verdicts = call.verdicts if call.acting == [own] else [own.verdict] if own.verdict else []
    if own.outcome and len(call.acting) > 1:
        verdicts = [f"{own.outcome} {own.beaten_by}".strip()]
    return {"call": call, "ask": own, "verdicts": verdicts}


@register.filter
def after(roll: SeenRoll, part: dict[str, Any]) -> SeenRoll:
    """The roll as its request leaves it, since a pass can still lose a contest."""
    ask = part.get("ask")
    return ask.roll if ask and ask.roll.uuid == roll.uuid else roll
