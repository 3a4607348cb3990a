"""Turns a delivery into a Discord message that holds only what everyone may know."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256

from campaigns.forum.waiting import OF_A_REQUEST, open_asks, still_called, turn_of
from campaigns.forum.wording import MARKDOWN, Writer
from campaigns.models import Delivery, DiscordMessage
from campaigns.requests.visibility import SeenRequest, see_requests
from campaigns.timeline.visibility import SeenPost, posts_for, see_post
from characters.models import PUBLIC, Event
from characters.rolls.feeds import rolls_for
from characters.rolls.visibility import see

Topic = Delivery.Topic
Wording = Callable[[Writer], str]

LONGEST_MESSAGE = 2000
# Each takes up to 23 characters of the message.
MOST_MENTIONS = 50
# Even if every character takes two places, a roll's seven phrases fit at 100, and at the last of
# these a request's fit beside the most mentions.
_CUTS = (None, 1600, 1200, 800, 400, 200, 100, 40)


@dataclass(frozen=True)
class Draft:
    text: str
    mentions: list[str]
    replaces: str
    """The id of the message to edit, if there is one."""

    @property
    def digest(self) -> str:
        return sha256(self.text.encode()).hexdigest()


def draft_of(delivery: Delivery, site: str, place: str) -> Draft | None:
    """None if there is nothing to say, or the message says it already."""
    earlier = delivery.campaign.discord_messages.filter(
        place=place, topic=delivery.topic, subject=delivery.subject
    ).first()
    if (earlier and not earlier.discord_id) or (delivery.edit and not earlier):
        return None
    mentions = _mentions(delivery, earlier)
    if delivery.topic == Topic.CALL and not mentions:
        return None
    wording = _wording(delivery, editing=earlier is not None)
    if wording is None:
        return None
    draft = Draft(_fitted(site, mentions, wording), mentions, earlier.discord_id if earlier else "")
    return None if earlier and earlier.digest == draft.digest else draft


def _mentions(delivery: Delivery, earlier: DiscordMessage | None) -> list[str]:
    if earlier:
        given = set(delivery.campaign.memberships.values_list("discord_id", flat=True))
        return [each for each in earlier.mentions if each in given]
    called = still_called(delivery.event) if delivery.event else []
    ids = dict.fromkeys(member.discord_id for member in called if member.discord_id)
    return list(ids)[:MOST_MENTIONS]


def _wording(delivery: Delivery, *, editing: bool) -> Wording | None:
    campaign = delivery.campaign
    match delivery.topic:
        case Topic.ROLL:
            roll = see(rolls_for(campaign, PUBLIC).get(uuid=delivery.subject), PUBLIC)
            assert roll
            return lambda writer: writer.roll(roll)
        case Topic.REQUEST:
            request = _request(delivery)
            return lambda writer: writer.request(campaign.pk, request)
        case Topic.SUMMARY:
            contest = _request(delivery)
            if not (contest.summary or editing):
                return None
            return lambda writer: writer.summary(campaign.pk, contest)
        case Topic.POST:
            post = _post(delivery)
            if post.deleted and not editing:
                return None
            return lambda writer: writer.post(campaign.pk, post)
        case Topic.FIGHT:
            says = campaign.events.get(uuid=delivery.subject).says
            return lambda writer: writer.fight(campaign.pk, says)
        case Topic.CALL:
            assert delivery.event
            return _call(delivery, delivery.event)
    return lambda writer: writer.test(campaign.pk, campaign.name)


def _request(delivery: Delivery) -> SeenRequest:
    (found,) = see_requests(delivery.campaign, PUBLIC, [delivery.subject])
    return found


def _post(delivery: Delivery) -> SeenPost:
    return see_post(posts_for(delivery.campaign, PUBLIC).get(pk=delivery.subject), PUBLIC)


def _call(delivery: Delivery, event: Event) -> Wording:
    campaign = delivery.campaign
    if fight := turn_of(event):
        return lambda writer: writer.fight(campaign.pk, f"{fight.order.title}: {fight.whose_turn}")
    if event.kind in OF_A_REQUEST:
        request = _request(delivery)
        theirs = open_asks(event).filter(character__owner__in=event.called.all())
        ids = set(theirs.values_list("uuid", flat=True))
        asks = [ask for ask in request.asks if ask.id in ids]
        heading = "Still waiting" if event.kind == Event.Kind.NUDGE else "Your turn"
        return lambda writer: writer.turn(campaign.pk, heading, request, asks)
    if event.kind == Event.Kind.POST:
        post = _post(delivery)
        return lambda writer: writer.reply(campaign.pk, post)
    return lambda writer: writer.call(campaign.pk, "Something waits for you")


def _fitted(site: str, mentions: list[str], wording: Wording) -> str:
    called = " ".join(f"<@{each}>" for each in mentions)
    bodies = (wording(Writer(MARKDOWN, site, longest)) for longest in _CUTS)
    drafts = (f"{called}\n{body}" if called else body for body in bodies)
    # Counted in UTF-16, the stricter way to read Discord's "characters".
    return next(text for text in drafts if len(text.encode("utf-16-le")) <= 2 * LONGEST_MESSAGE)
