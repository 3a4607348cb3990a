"""Turns a post into a Discord message that holds only what everyone may know."""

from collections.abc import Callable

from campaigns.forum.wording import MARKDOWN, Writer
from campaigns.models import Delivery
from campaigns.requests.visibility import see_request, with_asks
from characters.models import PUBLIC, Secrecy
from characters.rolls.feeds import rolls_for
from characters.rolls.visibility import see

LONGEST_MESSAGE = 2000
# At the last of these a roll's seven phrases fit, even if every character takes two places.
_CUTS = (None, 800, 400, 200, 100)


def message_for(post: Delivery, site: str) -> str:
    campaign = post.campaign
    if post.roll_id:
        roll = see(rolls_for(campaign, PUBLIC).get(pk=post.roll_id), PUBLIC)
        assert roll
        return _fitted(site, lambda writer: writer.roll(roll))
    if post.request_id:
        found = with_asks(campaign.requests.all()).get(pk=post.request_id, secrecy=Secrecy.OPEN)
        request = see_request(campaign, found, PUBLIC)
        return _fitted(site, lambda writer: writer.request(campaign.pk, request))
    return _fitted(site, lambda writer: writer.test(campaign.pk, campaign.name))


def _fitted(site: str, write: Callable[[Writer], str]) -> str:
    drafts = (write(Writer(MARKDOWN, site, longest)) for longest in _CUTS)
    # Counted in UTF-16, the stricter way to read Discord's "characters".
    return next(text for text in drafts if len(text.encode("utf-16-le")) <= 2 * LONGEST_MESSAGE)
