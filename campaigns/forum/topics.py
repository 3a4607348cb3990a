"""Decides what Discord is to be told of an event that everyone may know of."""

from collections.abc import Iterator
from functools import partial

from campaigns.forum.waiting import OF_A_REQUEST, subject_of
from campaigns.models import Campaign, Delivery, Outbox, Request
from characters.models import Event
from characters.web.regions import FIGHTS

Kind, Topic = Event.Kind, Delivery.Topic

POSTED = {
    Kind.ROLL: Topic.ROLL,
    Kind.REVEAL: Topic.ROLL,
    Kind.REQUEST: Topic.REQUEST,
    Kind.POST: Topic.POST,
}
EDITED = {Kind.AMENDMENT: Topic.ROLL, Kind.POST_EDIT: Topic.POST}


def deliveries_for(campaign: Campaign, event: Event) -> Iterator[Delivery]:
    """Under the campaign's lock."""
    delivery = partial(Delivery, campaign=campaign, subject=subject_of(event))
    kind = Kind(event.kind)
    if event.says and kind in FIGHTS:
        yield delivery(topic=Topic.FIGHT, subject=event.uuid)
    if kind in POSTED and (kind != Kind.POST or _takes_posts(campaign)):
        yield delivery(topic=POSTED[kind], event=event)
    elif (
        event.calls
        and campaign.memberships.filter(user__in=event.calls, discord_id__gt="").exists()
    ):
        yield delivery(topic=Topic.CALL, event=event)

    if kind in EDITED and _has_message(campaign, EDITED[kind], event):
        yield delivery(topic=EDITED[kind], edit=True)

    if kind in OF_A_REQUEST and kind != Kind.NUDGE:
        request = campaign.requests.get(pk=subject_of(event))
        if request.cancelled and _has_message(campaign, Topic.REQUEST, event):
            yield delivery(topic=Topic.REQUEST, edit=True)
        # Any step may prove to be the last. Only the latest counts, so it follows all the rolls.
        if request.kind == Request.Kind.CONTEST:
            campaign.deliveries.filter(topic=Topic.SUMMARY, subject=subject_of(event)).delete()
            yield delivery(topic=Topic.SUMMARY)


def _takes_posts(campaign: Campaign) -> bool:
    return Outbox.objects.filter(campaign=campaign, with_posts=True).exists()


def _has_message(campaign: Campaign, topic: str, event: Event) -> bool:
    """One that is yet to go counts, since a sender may have worded it already."""
    return any(
        rows.filter(topic=topic, subject=subject_of(event)).exists()
        for rows in (campaign.discord_messages, campaign.deliveries)
    )
