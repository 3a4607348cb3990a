"""Campaigns, their members, and what passes between them."""

from campaigns.models.campaign import Campaign, Membership
from campaigns.models.delivery import Delivery, Outbox
from campaigns.models.note import Note
from campaigns.models.post import Post
from campaigns.models.request import Ask, Request

__all__ = ["Ask", "Campaign", "Delivery", "Membership", "Note", "Outbox", "Post", "Request"]
