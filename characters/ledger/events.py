"""Writes the event log. Open pages and Discord read it, so no feature tells them by hand."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.utils.module_loading import import_string

from characters.models import Event
from characters.models.campaign import Campaign, User

Kind = Event.Kind


class Audience(NamedTuple):
    """Who may know of an event, besides the GMs."""

    everyone: bool
    players: frozenset[int] = frozenset()


EVERYONE, GMS = Audience(everyone=True), Audience(everyone=False)


def gms_and(players: Iterable[int | None]) -> Audience:
    return Audience(everyone=False, players=frozenset(filter(None, players)))


def record(
    actor: User | None,
    campaign: Campaign,
    kind: Event.Kind,
    audience: Audience,
    *,
    subject: UUID | None = None,
    character: UUID | None = None,
) -> Event:
    """Under the campaign's lock, so that its events are committed in their order."""
    event = Event.objects.create(
        campaign_id=campaign.pk,
        kind=kind,
        actor_id=actor.pk if actor else None,
        subject=subject,
        character_id=character,
        everyone=audience.everyone,
    )
    if audience.players:
        event.players.add(*audience.players)
    for reader in settings.EVENT_READERS:
        import_string(reader)(campaign, event)
    return event
