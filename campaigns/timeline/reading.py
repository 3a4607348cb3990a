"""How far each member has read. It is nobody else's business, so it logs no event."""

from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import Campaign, Post
from campaigns.timeline.items import listed
from characters.models import Event, Viewer
from characters.models.campaign import User
from rules.queries import rows

MOST_UNREAD = 100
"""Where counting stops."""
DELETED = Exists(Post.objects.filter(pk=OuterRef("subject"), deleted_by__isnull=False))


def is_unread(user_id: int, read_to: int) -> Q:
    """For the events of items: since they last read, not their own doing, and not deleted."""
    return Q(~DELETED, pk__gt=read_to) & ~Q(actor=user_id)


@rows()
def unread(campaign: Campaign, viewer: Viewer, read_to: int) -> QuerySet[Event]:
    """Newest first."""
    assert viewer.user_id
    return listed(campaign, viewer).filter(is_unread(viewer.user_id, read_to))[:MOST_UNREAD]


def mark_read(user: User, campaign: Campaign, event: UUID) -> None:
    """Up to an event that their page showed, so that whatever came after it stays new."""
    shown = Event.objects.filter(campaign_id=campaign.pk, uuid=event).values_list("pk", flat=True)
    if pk := shown.first():
        campaign.memberships.filter(user_id=user.pk, read_to__lt=pk).update(read_to=pk)
