"""What play-by-post adds to a roll's page and to the dashboard."""

from django import template
from django.db.models import Q
from django.http import HttpRequest

from campaigns.addresses import reach
from campaigns.forum.wording import copies
from campaigns.models import Campaign
from characters.models import PUBLIC
from characters.rolls.access import RollSeat
from characters.rolls.feeds import rolls_for
from characters.rolls.visibility import see

register = template.Library()
register.simple_tag(reach)


@register.simple_tag
def roll_copies(request: HttpRequest, seat: RollSeat) -> dict[str, str]:
    """The roll and any that follows from it, as everyone sees them. Empty for a secret one."""
    if see(seat.roll, PUBLIC) is None:
        return {}
    rolls = [seat.roll, *rolls_for(seat.campaign, PUBLIC).filter(follows=seat.roll)]
    seen = [shown for roll in rolls if (shown := see(roll, PUBLIC))]
    return copies(reach(request).origin, seen)


@register.filter
def fails_to_post(campaign: Campaign) -> bool:
    failing = ~Q(refusal="") | Q(campaign__outbox__trouble__gt="")
    return bool(campaign.webhook_url) and campaign.posts.filter(failing).exists()
