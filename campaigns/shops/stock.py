"""Reads the open shop and what is in it."""

from django.db.models import IntegerField, QuerySet

from campaigns.models import Offer, Shop
from characters.models.campaign import Campaign
from rules.engine.errors import Refused
from rules.engine.names import alphabetical
from rules.queries import first, rows


@rows()
def _open(campaign: Campaign) -> QuerySet[Shop]:
    return Shop.objects.filter(campaign_id=campaign.pk, is_open=True)


def open_shop_in(campaign: Campaign) -> Shop | None:
    return first(_open(campaign))


def require_open(campaign: Campaign, pk: object) -> Shop:
    """The shop that a form was made for."""
    shop = open_shop_in(campaign)
    if shop is None or shop.pk != pk:
        raise Refused("That shop has closed.")
    return shop


@rows("roll", sold=IntegerField)
def _standing(shop: Shop) -> QuerySet[Offer]:
    return Offer.objects.filter(shop=shop.pk).standing()


def offers_of(shop: Shop) -> list[Offer]:
    """By name, with those that a roll looked for and did not find."""
    readable = (offer for offer in _standing(shop) if not offer.unreadable)
    return sorted(readable, key=lambda offer: alphabetical(offer.item.name))


@rows("roll")
def _without_a_price(campaign: Campaign) -> QuerySet[Offer]:
    offers = Offer.objects.filter(shop__campaign_id=campaign.pk, shop__is_open=True, price=None)
    return offers.exclude(roll__voided=True).order_by("roll")


def unpriced(campaign: Campaign) -> list[Offer]:
    """What Trade checks have found in the open shop, and waits for a GM's price."""
    return [offer for offer in _without_a_price(campaign) if offer.found and not offer.unreadable]
