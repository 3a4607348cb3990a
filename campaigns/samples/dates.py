"""Spreads a sample's play over the past week, as if it had been played by post."""

from datetime import timedelta

from django.db.models import OuterRef, Subquery

from campaigns.models import Campaign
from characters.models import Entry, Event

WEEK = timedelta(days=7)


def spread_over_a_week(campaign: Campaign) -> None:
    events = list(campaign.events.all())
    for age, event in enumerate(events):
        event.created_at -= WEEK * age / len(events)
    Event.objects.bulk_update(events, ["created_at"])

    def first(**about: OuterRef) -> Subquery:
        return Subquery(Event.objects.filter(**about).order_by("pk").values("created_at")[:1])

    campaign.rolls.update(created_at=first(subject=OuterRef("uuid")))
    campaign.requests.update(created_at=first(subject=OuterRef("pk")))
    Entry.objects.filter(event__campaign=campaign).update(created_at=first(pk=OuterRef("event")))
