"""Reads the open shop and what is in it."""

from campaigns.models import Offer, Shop
from characters.models.campaign import Campaign
from rules.engine.errors import Refused
from rules.engine.names import alphabetical


def open_shop_in(campaign: Campaign) -> Shop | None:
    return Shop.objects.filter(campaign_id=campaign.pk, is_open=True).first()


def require_open(campaign: Campaign, pk: object) -> Shop:
    """The shop that a form was made for."""
    shop = open_shop_in(campaign)
    if shop is None or shop.pk != pk:
        raise Refused("That shop has closed.")
    return shop


def offers_of(shop: Shop) -> list[Offer]:
    """By name, with those that a roll looked for and did not find."""
    readable = (offer for offer in shop.offers.standing() if not offer.unreadable)
    return sorted(readable, key=lambda offer: alphabetical(offer.item.name))


def unpriced(campaign: Campaign) -> list[Offer]:
    """What Trade checks have found in the open shop, and waits for a GM's price."""
    offers = Offer.objects.filter(shop__campaign_id=campaign.pk, shop__is_open=True, price=None)
    standing = offers.exclude(roll__voided=True).select_related("roll").order_by("roll")
    return [offer for offer in standing if offer.found and not offer.unreadable]
