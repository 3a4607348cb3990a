"""Whom an event still waits for, by the time that an outbox comes to it."""

from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Ask, Fight, FightOffer, Membership, Post
from characters.models import Event, Viewer

OF_A_REQUEST = (Event.Kind.REQUEST, Event.Kind.REQUEST_STEP, Event.Kind.NUDGE)


def subject_of(event: Event) -> UUID:
    return event.subject or event.uuid


def open_asks(event: Event) -> QuerySet[Ask]:
    """The players' parts that are yet to be rolled, in the request that an event is about."""
    return Ask.objects.filter(
        request_id=subject_of(event), state=Ask.State.OPEN, character__npc=False
    )


def turn_of(event: Event) -> Fight | None:
    """The fight whose turn an event passed on, while it is still that turn."""
    return Fight.objects.filter(pk=subject_of(event), call=event, running=True).first()


def offer_of(event: Event) -> FightOffer | None:
    """The check that an event offered in a fight, while that waits for an answer."""
    return FightOffer.objects.waiting().filter(pk=subject_of(event)).first()


def still_called(event: Event) -> list[Membership]:
    """Without those who have left, have answered, or may no longer know of it."""
    called = Membership.objects.filter(
        campaign_id=event.campaign_id, campaign__deleted_at=None, user__in=event.called.all()
    )
    if event.kind in OF_A_REQUEST:
        called = called.filter(user__in=open_asks(event).values("character__owner"))
    if event.kind == Event.Kind.POST and Post.objects.get(event=event).deleted_by_id:
        return []
    if event.kind == Event.Kind.TURN and not turn_of(event):
        return []
    if event.kind == Event.Kind.FIGHT_EDIT and not offer_of(event):
        return []
    itself = Event.objects.filter(pk=event.pk)
    return [
        member
        for member in called.order_by("pk")
        if event.everyone or itself.visible_to(Viewer(member.user_id, member.is_gm)).exists()
    ]
