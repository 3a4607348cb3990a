"""Writes the event log. Pages and the outboxes read it, so no feature tells them by hand."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.utils.module_loading import import_string

from characters.ledger.batches import once_saved, save
from characters.models import Event
from characters.models.campaign import Campaign, User

Kind = Event.Kind


class Audience(NamedTuple):
    """Who may know of an event, besides the GMs."""

    everyone: bool
    players: frozenset[int] = frozenset()
    private: bool = False
    """Whether the GMs are left out."""

    def holds(self, user_id: int, campaign: Campaign) -> bool:
        is_gm = campaign.roles.get(user_id)
        named = self.everyone or user_id in self.players
        return is_gm is not None and (named or (is_gm and not self.private))


EVERYONE, GMS = Audience(everyone=True), Audience(everyone=False)


def gms_and(players: Iterable[int | None]) -> Audience:
    return Audience(everyone=False, players=frozenset(filter(None, players)))


def only(actor: User) -> Audience:
    return Audience(everyone=False, players=frozenset([actor.pk]), private=True)


def record(
    actor: User | None,
    campaign: Campaign,
    kind: Event.Kind,
    audience: Audience,
    *,
    subject: UUID | None = None,
    character: UUID | None = None,
    calls: Iterable[int] = (),
    says: str = "",
) -> Event:
    """Under the campaign's lock, so that its events are committed in their order.

    It waits for those of `calls` who are members in its audience, apart from the actor.
    """
    event = Event(
        campaign_id=campaign.pk,
        kind=kind,
        actor=actor,  # type: ignore[misc]
        day=campaign.day,
        subject=subject,
        character_id=character,
        says=says,
        everyone=audience.everyone,
        private=audience.private,
    )
    event.calls = [pk for pk in calls if pk != event.actor_id and audience.holds(pk, campaign)]
    save(event)
    once_saved(_publish, (campaign, event, audience))
    return event


def _publish(events: list[tuple[Campaign, Event, Audience]]) -> None:
    readers = [import_string(name) for name in settings.EVENT_READERS]
    for campaign, event, audience in events:
        if audience.players:
            event.players.add(*audience.players)
        if event.calls:
            event.called.add(*event.calls)
        for reader in readers:
            reader(campaign, event)
