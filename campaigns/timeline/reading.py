"""How far each member has read. It is nobody else's business, so it logs no event."""

from uuid import UUID

from campaigns.models import Campaign, Membership
from campaigns.timeline.items import listed
from characters.models import Event, Viewer
from characters.models.campaign import User
from characters.models.event import EventQuerySet

MOST_UNREAD = 100
"""Where counting stops."""


def unread(membership: Membership) -> EventQuerySet:
    """The items since they last read, apart from their own doing, newest first."""
    viewer = Viewer(membership.user_id, membership.is_gm)
    since = listed(membership.campaign, viewer).filter(pk__gt=membership.read_to)
    return since.exclude(actor=membership.user_id)


def mark_read(user: User, campaign: Campaign, event: UUID) -> None:
    """Up to an event that their page showed, so that whatever came after it stays new."""
    shown = Event.objects.filter(campaign_id=campaign.pk, uuid=event).values_list("pk", flat=True)
    if pk := shown.first():
        campaign.memberships.filter(user_id=user.pk, read_to__lt=pk).update(read_to=pk)
