"""What a GM does with a shop: opens it, stocks it and closes it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from rapidfuzz import process

from campaigns.models import Campaign, Offer, Shop
from campaigns.shops.lines import Catalogue, Line
from campaigns.shops.stock import offers_of, open_shop_in, require_open
from characters.ledger.events import EVERYONE, Kind, record
from characters.ledger.locking import Role, locked_campaign
from characters.models.campaign import User
from characters.models.formats import ITEM
from rules.engine.errors import Refused
from rules.engine.names import fold
from rules.engine.rulebook import Rulebook
from rules.engine.shops import obtainable

MOST_OFFERS = 900


@dataclass(frozen=True, kw_only=True)
class ShopPlan:
    name: str
    markup: int = 0
    """In per cent. Below 0 it is a discount."""
    kinds: tuple[str, ...] = ()
    """The `Goods` that its Quality Rating stocks, and that a roll may find."""
    quality: int | None = None
    stock: tuple[Line, ...] = ()
    """A line's count limits the stock, and its price is before the markup."""


def open_shop(gm: User, campaign: Campaign, plan: ShopPlan) -> Shop:
    """Closes any other. One with nothing in stock still buys."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        offers = first_stock(fresh.book, plan)
        shop = fresh.shops.create(
            name=plan.name, markup=plan.markup, kinds=list(plan.kinds), quality=plan.quality
        )
        _shelve(shop, offers)
        _open(gm, fresh, shop)
        return shop


def first_stock(book: Rulebook, plan: ShopPlan) -> list[Offer]:
    """What a shop would open with, unsaved."""
    wares = obtainable(book, plan.kinds, plan.quality) if plan.quality else []
    if plan.quality and not wares:
        raise Refused(
            f"Nothing of the ticked kinds has an Availability of {plan.quality} or more.", "quality"
        )
    return list(_offers(book, [*(Line(ware.name) for ware in wares), *plan.stock], {}).values())


def reopen(gm: User, campaign: Campaign, pk: UUID) -> None:
    """With its stock and its used tries as they were left."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        shop = fresh.shops.filter(pk=pk, is_open=False).first()
        if shop is None:
            raise Refused("That shop is open already.")
        _open(gm, fresh, shop)


def close(gm: User, campaign: Campaign, pk: UUID) -> None:
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        _close(gm, require_open(fresh, pk))


def restock(
    gm: User, campaign: Campaign, pk: UUID, lines: Sequence[Line], markup: int | None = None
) -> None:
    """A line replaces the offer of the same name."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        shop = require_open(fresh, pk)
        if markup is not None:
            shop.markup = markup
            shop.save(update_fields=["markup"])
        if lines:
            _stock(shop, lines)
        log_change(gm, shop)


def set_price(gm: User, campaign: Campaign, offer: UUID, price: int) -> None:
    """For what a Trade check found."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        found = _offer(fresh, offer)
        if found.price is not None:
            raise Refused(f"{found} has been priced already, at {found.asking:,} gil.")
        found.price = price
        found.save(update_fields=["price"])
        log_change(gm, found.shop)


def withdraw(gm: User, campaign: Campaign, offer: UUID) -> None:
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        found = _offer(fresh, offer)
        found.delete()
        log_change(gm, found.shop)


def log_change(actor: User, shop: Shop) -> None:
    record(actor, shop.campaign, Kind.SHOP_EDIT, EVERYONE, subject=shop.pk)


def _open(gm: User, campaign: Campaign, shop: Shop) -> None:
    if other := open_shop_in(campaign):
        _close(gm, other)
    shop.is_open = True
    shop.save(update_fields=["is_open"])
    record(gm, campaign, Kind.SHOP, EVERYONE, subject=shop.pk)


def _close(gm: User, shop: Shop) -> None:
    shop.is_open = False
    shop.save(update_fields=["is_open"])
    log_change(gm, shop)


def _offer(campaign: Campaign, pk: UUID) -> Offer:
    offer = Offer.objects.filter(shop__campaign=campaign, shop__is_open=True, pk=pk).first()
    if offer is None:
        raise Refused("That is no longer in the shop.")
    return offer


def _stock(shop: Shop, lines: Iterable[Line]) -> None:
    old = {fold(offer.item.name): offer for offer in offers_of(shop)}
    new = _offers(shop.campaign.book, lines, old)
    shop.offers.filter(pk__in=[old[name].pk for name in old.keys() & new.keys()]).delete()
    _shelve(shop, list(new.values()))


def _shelve(shop: Shop, offers: list[Offer]) -> None:
    for offer in offers:
        offer.shop = shop
    Offer.objects.bulk_create(offers)


def _offers(book: Rulebook, lines: Iterable[Line], old: dict[str, Offer]) -> dict[str, Offer]:
    catalogue, new = Catalogue(book), {}
    for line in lines:
        item = catalogue.item(line)
        earlier = old.get(fold(item.name))
        if earlier and not item.price:
            item = earlier.item
        price = line.price or (earlier and earlier.price) or item.price
        if not price:
            raise Refused(_priceless(catalogue, line.name), "stock")
        offer = Offer(item_data=ITEM.dump(item), price=price, stock=line.count)
        new[fold(item.name)] = offer
    if len(old.keys() | new.keys()) > MOST_OFFERS:
        raise Refused(f"A shop stocks at most {MOST_OFFERS:,} kinds of item.")
    return new


def _priceless(catalogue: Catalogue, name: str) -> str:
    advice = f"“{name}” needs a price, as in “{name}, 100”."
    near = process.extractOne(fold(name), list(catalogue.wares), score_cutoff=80)
    if near is None or catalogue.find(name):
        return advice
    return f"{advice} Or did you mean {catalogue.wares[near[0]].name}?"
