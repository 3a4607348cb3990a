"""How far each member has read. It is nobody else's business, so it logs no event."""

from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from campaigns.models import Campaign, Membership, Post
from campaigns.timeline.items import listed
from characters.models import Event, Viewer
from characters.models.campaign import User
from characters.models.event import EventQuerySet

MOST_UNREAD = 100
"""Where counting stops."""
DELETED = Exists(Post.objects.filter(pk=OuterRef("subject"), deleted_by__isnull=False))


def is_unread(user_id: int, read_to: int) -> Q:
    """For the events of items: since they last read, not their own doing, and not deleted."""
    return Q(~DELETED, pk__gt=read_to) & ~Q(actor=user_id)


def unread(membership: Membership) -> EventQuerySet:
    """Newest first."""
    events = listed(membership.campaign, Viewer(membership.user_id, membership.is_gm))
    return events.filter(is_unread(membership.user_id, membership.read_to))


def mark_read(user: User, campaign: Campaign, event: UUID) -> None:
    """Up to an event that their page showed, so that whatever came after it stays new."""
    shown = Event.objects.filter(campaign_id=campaign.pk, uuid=event).values_list("pk", flat=True)
    if pk := shown.first():
        campaign.memberships.filter(user_id=user.pk, read_to__lt=pk).update(read_to=pk)
