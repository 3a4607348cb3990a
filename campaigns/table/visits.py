"""When a member last saw the table, so that the rolls since then can be marked as new."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from campaigns.access import CampaignSeat
from campaigns.models import Membership
from campaigns.outages import if_it_can_be_saved
from characters.web import live

BETWEEN_NOTES = timedelta(minutes=1)


def _membership(seat: CampaignSeat) -> QuerySet[Membership]:
    return seat.campaign.memberships.filter(user_id=seat.user.pk)


def last_visit(request: HttpRequest, seat: CampaignSeat) -> datetime:
    """An open page is still the same visit, and hands back the moment that it was given."""
    if position := live.position_of(request):
        return datetime.fromisoformat(position.mark)
    return _membership(seat).values_list("seen_at", flat=True).first() or timezone.now()


def note_visit(request: HttpRequest, seat: CampaignSeat) -> None:
    now, mine = timezone.now(), _membership(seat)
    # Looking first spares an open page the write lock.
    if live.position_of(request) is None or mine.filter(seen_at__lt=now - BETWEEN_NOTES).exists():
        with if_it_can_be_saved():
            mine.update(seen_at=now)
