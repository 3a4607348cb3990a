"""Buying and selling in the open shop."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from campaigns.models import Offer, Sale
from campaigns.shops.exchanges import Side, locked_trader
from campaigns.shops.lines import Catalogue
from campaigns.shops.stock import offers_of, require_open
from characters.ledger.ledger import Ledger
from characters.models import Character, Entry
from characters.models.campaign import User
from rules.engine.errors import Refused
from rules.engine.names import fold
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item
from rules.engine.shops import as_bought, selling_price


class Pick(NamedTuple):
    key: str
    """An offer's id, or an item's key."""
    number: int
    price: int
    """Of one, as it was shown."""


def buy(actor: User, character: Character, shop_pk: UUID, picks: Sequence[Pick]) -> Entry:
    """All of it or none, in one entry."""
    with locked_trader(actor, character) as character:
        shop, side = require_open(character.campaign, shop_pk), Side(character)
        offers = {str(offer.pk): offer for offer in offers_of(shop) if offer.found}
        basket = [(_on_sale(offers.get(pick.key), pick), pick) for pick in _some(picks)]
        for offer, pick in basket:
            item = as_bought(character.campaign.book, offer.item, pick.price)
            side.add(replace(item, quantity=pick.number))
        side.pay(total(picks))
        entry = side.write(Ledger(actor, exchange=True), f"Bought at {shop.name}")
        Sale.objects.bulk_create(
            Sale(offer=offer, entry=entry, quantity=pick.number) for offer, pick in basket
        )
        return entry


def sell(actor: User, character: Character, shop_pk: UUID, picks: Sequence[Pick]) -> Entry:
    with locked_trader(actor, character) as character:
        shop, side = require_open(character.campaign, shop_pk), Side(character)
        pays = what_it_pays(character.campaign.book, offers_of(shop), side.sheet.items)
        for pick in _some(picks):
            item = side.take(pick.key, pick.number)
            if not pays[pick.key]:
                raise Refused(f"{item.name} has no price, so the shop will not buy it.")
            if pays[pick.key] != pick.price:
                raise Refused(
                    f"{item.name} now sells for {pays[pick.key]:,} gil. Nothing was sold."
                )
        side.earn(total(picks))
        return side.write(Ledger(actor, exchange=True), f"Sold at {shop.name}")


def total(picks: Iterable[Pick]) -> int:
    return sum(pick.number * pick.price for pick in picks)


def what_it_pays(
    book: Rulebook, offers: Iterable[Offer], items: Mapping[str, Item]
) -> dict[str, int]:
    """For one of each. An item with no price goes by its namesake in the catalogue or the shop."""
    prices = {fold(offer.item.name): offer.item.price for offer in offers}
    prices |= {name: ware.price for name, ware in Catalogue(book).wares.items()}
    return {
        key: selling_price(book, item.price or prices.get(fold(item.name), 0))
        for key, item in items.items()
    }


def _some(picks: Sequence[Pick]) -> Sequence[Pick]:
    if not picks:
        raise Refused("Choose how many of something first.")
    if len({pick.key for pick in picks}) < len(picks):
        raise Refused("Something is in the basket twice.")
    return picks


def _on_sale(offer: Offer | None, pick: Pick) -> Offer:
    if offer is None or offer.asking is None:
        raise Refused("Something that you chose has changed or gone. Nothing was bought.")
    if offer.asking != pick.price:
        raise Refused(f"{offer} now costs {offer.asking:,} gil. Nothing was bought.")
    if offer.left is not None and offer.left < pick.number:
        left = f"Only {offer.left} left" if offer.left else "Sold out"
        raise Refused(f"{left}: {offer}. Nothing was bought.")
    return offer
