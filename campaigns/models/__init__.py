"""Campaigns, their members, and what passes between them."""

from campaigns.models.bestiary import KeptMonster
from campaigns.models.campaign import Campaign, Membership
from campaigns.models.deed import Ambush, Deed, FightOffer
from campaigns.models.delivery import Delivery, DiscordMessage, Outbox
from campaigns.models.fight import Combatant, Fight, Move
from campaigns.models.note import Note
from campaigns.models.notice import Device, Notice, PushKey
from campaigns.models.post import Post
from campaigns.models.prep import Beat, PreparedScene
from campaigns.models.presence import Presence
from campaigns.models.request import Ask, Request
from campaigns.models.shop import Offer, Sale, Shop

__all__ = [
    "Ambush",
    "Ask",
    "Beat",
    "Campaign",
    "Combatant",
    "Deed",
    "Delivery",
    "Device",
    "DiscordMessage",
    "Fight",
    "FightOffer",
    "KeptMonster",
    "Membership",
    "Move",
    "Note",
    "Notice",
    "Offer",
    "Outbox",
    "Post",
    "PreparedScene",
    "Presence",
    "PushKey",
    "Request",
    "Sale",
    "Shop",
]
