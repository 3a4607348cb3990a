"""Words a notice for the one person who gets it, from what they may know now."""

import json
from dataclasses import dataclass

from campaigns.forum.waiting import (
    OF_A_REQUEST,
    offer_of,
    open_asks,
    still_called,
    subject_of,
    turn_of,
)
from campaigns.models import Campaign, Membership, Notice
from campaigns.requests.visibility import see_requests
from campaigns.timeline.visibility import posts_for, see_post
from characters.models import Event, Viewer
from rules.addresses import address
from rules.engine.wording import dotted

# A character takes at most six bytes of JSON, so these stay within a push's 3,993.
LONGEST_TITLE, LONGEST_BODY = 150, 400


@dataclass(frozen=True)
class Words:
    title: str
    body: str
    url: str


def payload_of(notice: Notice) -> bytes | None:
    """What the service worker shows. None if nothing waits for them any more."""
    event = notice.event
    if event is None:
        test = "This is a test. What waits for you will look like this."
        return _payload(Words("Crystal Table", test, address("notices")))
    for member in still_called(event):
        if member.user_id == notice.device.user_id:
            return _payload(_words(member.campaign, event, member))
    return None


def _payload(words: Words) -> bytes:
    shown = {
        "title": _cut(words.title, LONGEST_TITLE),
        "body": _cut(words.body, LONGEST_BODY),
        "url": words.url,
    }
    return json.dumps(shown, ensure_ascii=False).encode()


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _words(campaign: Campaign, event: Event, member: Membership) -> Words:
    viewer = Viewer(member.user_id, member.is_gm)
    if event.kind in OF_A_REQUEST:
        return _request(campaign, event, viewer)
    if event.kind == Event.Kind.POST:
        return _post(campaign, event, viewer)
    if fight := turn_of(event):
        about = dotted(campaign.name, fight.name, fight.order.title)
        return Words(fight.whose_turn, about, address("fight", campaign.pk))
    if offer := offer_of(event):
        title = f"A check is offered · {campaign.name}"
        return Words(title, offer.about, address("fight", campaign.pk))
    return Words("Something waits for you", campaign.name, campaign.get_absolute_url())


def _request(campaign: Campaign, event: Event, viewer: Viewer) -> Words:
    (request,) = see_requests(campaign, viewer, [subject_of(event)])
    own = open_asks(event).filter(character__owner=viewer.user_id).values_list("uuid", flat=True)
    asks = [ask for ask in request.asks if ask.id in own]
    skills = " and ".join(dict.fromkeys(ask.skill_name for ask in asks))
    verb = "is still waiting for" if event.kind == Event.Kind.NUDGE else "asks for"
    whose = f"{', '.join(ask.name for ask in asks)} in {campaign.name}"
    return Words(
        f"The GM {verb} {skills}",
        f"{whose}: “{request.reason}”" if request.reason else whose,
        address("request", campaign.pk, request.id),
    )


def _post(campaign: Campaign, event: Event, viewer: Viewer) -> Words:
    post = see_post(posts_for(campaign, viewer).get(event=event), viewer)
    did = f"replied to {post.roll_title}" if post.roll else "whispers"
    return Words(
        f"{post.name} {did} · {campaign.name}",
        post.line,
        address("post", campaign.pk, post.id),
    )
