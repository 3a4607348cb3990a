"""A GM's page of the shop, and the Shop and Party stash tabs of a character's items."""

from collections.abc import Sequence
from typing import Any, cast
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import CampaignSeat, open_campaign
from campaigns.models import Offer, Shop
from campaigns.shops import baskets, forms, shelves
from campaigns.shops.finding import findable, trade_chance
from campaigns.shops.stash import stash_of
from campaigns.shops.stock import offers_of, open_shop_in
from campaigns.shops.trading import what_it_pays
from characters.items.tabs import item_tabs
from characters.ledger.events import Kind
from characters.models import Entry
from characters.rolls.visibility import see_sheet
from characters.sheet.history import history_of
from characters.sheet.manage_forms import TakeBack
from characters.web.access import SheetSeat, open_sheet
from characters.web.actions import Actions
from characters.web.fragments import fragment
from characters.web.frame import character_of
from characters.web.regions import SHOPS, Context, Region, render_live
from rules.engine.names import alphabetical, matches
from rules.engine.sheet import Sheet
from rules.engine.shops import SELLING, Goods, kind_of
from rules.engine.wording import percent

MOST_CLOSED, MOST_MATCHES, MOST_ENTRIES = 30, 25, 15


def campaign_shop(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    if not seat.is_gm and request.method != "POST":
        return _to_a_tab(request, seat, "shop")
    seat.require(gm=True)
    actions = Actions(request, seat, forms.KEEPING)
    if response := actions.handle():
        return response
    context: Context = {"seat": seat, "forms": actions, "shop": open_shop_in(seat.campaign)}
    if shop := context["shop"]:
        actions["restock"].initial = {"shop": shop.pk, "markup": shop.markup, "seen": shop.markup}
        context["offers"] = [offer for offer in offers_of(shop) if offer.found]
    else:
        context["closed"] = seat.campaign.shops.all()[:MOST_CLOSED]
    return fragment(request, "campaigns/shops/keeping.html", context, status=actions.status)


def campaign_stash(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _to_a_tab(request, open_campaign(request, pk), "stash")


def _to_a_tab(request: HttpRequest, seat: CampaignSeat, name: str) -> HttpResponse:
    """On the member's own character, or else on the first of the party."""
    if character := character_of(seat) or seat.campaign.characters.party().first():
        return redirect(name, character.pk)
    messages.info(request, f"The {name} is among a character’s items, and the party is empty.")
    return redirect(seat.campaign)


def _open_tab(request: HttpRequest, pk: UUID) -> SheetSeat:
    seat = open_sheet(request, pk)
    if seat.character.npc:
        raise Http404
    return seat


def shop(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = _open_tab(request, pk)
    actions = Actions(request, seat, [baskets.Buy, baskets.Sell, baskets.LookFor])
    if response := actions.handle():
        return response

    def counter() -> Context:
        shop, sheet = open_shop_in(seat.campaign), see_sheet(seat.character, seat.viewer)
        if shop is None:
            return {"sheet": sheet}
        book, offers = seat.campaign.book, offers_of(shop)
        context: Context = {"shop": shop, "sheet": sheet, "pays": SELLING(book)}
        if seat.can_play and "find" in request.GET:
            return context | _finder(seat, shop, offers, request.GET["find"])
        selling = seat.can_play and "sell" in request.GET
        form = cast(baskets.Basket, actions["sell" if selling else "buy"])
        if selling:
            page = _page(request, shelves.in_hand(seat.campaign, sheet))
            pays = what_it_pays(book, offers, dict(page))
            things = {"Yours to sell": shelves.held(book, page, form.typed, pays)}
        else:
            words = request.GET.get("q", "")
            page = _page(request, shelves.on_show(book, offers, words))
            things = shelves.for_sale(seat.campaign, sheet, page, form.typed)
            context |= _search(offers, words)
        can_find = bool(findable(book, shop, offers))
        return context | {"form": form, "page": page, "shelves": things, "can_find": can_find}

    region = Region("counter", {Kind.SHEET, Kind.AMENDMENT, Kind.DAY, *SHOPS}, counter)
    return render_live(
        request,
        seat,
        "campaigns/shops/shop.html",
        [item_tabs(seat), region],
        {},
        status=actions.status,
        about_others=True,
    )


def _page(request: HttpRequest, things: Sequence[Any]) -> Page:
    return Paginator(things, shelves.PAGE).get_page(request.GET.get("page"))


def _search(offers: list[Offer], words: str) -> Context:
    stocked = {kind_of(offer.item) for offer in offers if offer.found}
    return {
        "words": words,
        "searchable": bool(words) or len(offers) > shelves.PAGE,
        "kinds": [kind for kind in Goods if kind in stocked],
    }


def _finder(seat: SheetSeat, shop: Shop, offers: list[Offer], words: str) -> Context:
    wares = findable(seat.campaign.book, shop, offers).values()
    found = [ware for ware in wares if matches(words, f"{ware.name} {ware.item_class}")]
    found.sort(key=lambda ware: (-ware.availability, alphabetical(ware.name)))
    chance = trade_chance(seat.character)
    return {
        "finding": True,
        "words": words,
        "wares": found[:MOST_MATCHES],
        "more": max(len(found) - MOST_MATCHES, 0),
        "trade": chance is not None and percent(chance),
        "tried": [offer for offer in offers if offer.roll],
    }


def stash(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = _open_tab(request, pk)
    actions = Actions(request, seat, [baskets.TakeOut, baskets.PutIn, baskets.ShareOut, TakeBack])
    if response := actions.handle():
        return response

    def counter() -> Context:
        stash, own = stash_of(seat.campaign), see_sheet(seat.character, seat.viewer)
        shared, putting = stash.sheet if stash else Sheet(), seat.can_play and "put" in request.GET
        form = cast(baskets.Basket, actions["put_in" if putting else "take_out"])
        source, heading = (own, "Yours to put in") if putting else (shared, "In the stash")
        page = _page(request, shelves.in_hand(seat.campaign, source))
        context = {
            "form": form,
            "page": page,
            "sheet": own,
            "purse": shared.gil,
            "gil": source.gil,
            "shelves": {heading: shelves.held(seat.campaign.book, page, form.typed)},
        }
        if stash and not putting:
            entries = stash.entries.exclude(kind=Entry.Kind.BUILD)
            latest = list(entries.select_related("actor", "roll", "reversal")[:MOST_ENTRIES])
            context["events"] = history_of(seat.widened(SheetSeat, character=stash), latest)
        return context

    region = Region("counter", {Kind.SHEET, Kind.DAY}, counter)
    return render_live(
        request,
        seat,
        "campaigns/shops/stash.html",
        [item_tabs(seat), region],
        {},
        status=actions.status,
    )
