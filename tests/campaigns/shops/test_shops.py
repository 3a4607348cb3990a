"""Opening a shop, buying, selling and looking for what is not on show."""

import pytest
from bs4 import BeautifulSoup

from campaigns.models import Offer, Shop
from characters.sheet.edits import edit
from rules.engine.changes import Change
from rules.engine.names import ATTRIBUTE_NAMES
from tests.builds import BUILDS
from tests.campaigns.shops.steps import belongings, take_back
from tests.playing import (
    act,
    add_character,
    amend,
    ask,
    basket,
    confirm,
    fresh,
    keep_shop,
    last_roll,
    pass_days,
    poll,
    roll,
    text,
    timeline,
)

SELLING = "shop/?sell=1"


def shop_url(character):
    return f"{character.get_absolute_url()}items/shop/"


def prices(client, character, query=""):
    """Of what can be put in the basket."""
    page = BeautifulSoup(client.get(shop_url(character) + query).text, "html.parser")
    boxes = page.select("[data-price]")
    return {box["aria-label"].removeprefix("How many: "): int(box["data-price"]) for box in boxes}


def look_for(client, character, ware, how="availability"):
    shop = Shop.objects.get(is_open=True)
    sent = act(client, f"{shop_url(character)}?find=", "look_for", shop=shop.pk, ware=ware, how=how)
    return confirm(client, sent) if sent.status_code == 409 else sent


@pytest.fixture
def trader(hero_in, the_gm):
    hero = hero_in("ffrpg-3e", skills={"Knives": 50, "Trade": 40})
    keep_shop(the_gm, hero.campaign, quality=94, kinds=["supplies"], markup="+10%")
    return hero


@pytest.mark.parametrize("system", BUILDS)
def test_examples_18_and_22_in_every_rulebook(hero_in, me, the_gm, system):
    hero = hero_in(system)
    costs = {"Mitts": 75, "Vest": 110, "Bracers": 65, "Cap": 80, "Salve": 50, "Drops": 75}
    stock = [f"{name}, {price}" for name, price in costs.items()]
    keep_shop(the_gm, hero.campaign, stock="\n".join([*stock, "Heirloom, 3,200"]))
    basket(me, hero, "shop/", dict.fromkeys(costs, 1))()
    assert belongings(hero) == (45, dict.fromkeys(costs, 1))
    assert hero.entries.filter(kind="edit").count() == 1
    act(me, f"{hero.get_absolute_url()}items/", "add_item", name="Heirloom", quantity=1)
    basket(me, hero, SELLING, {"Heirloom": 1})()
    assert belongings(hero) == (45 + 1600, dict.fromkeys(costs, 1))


def test_a_quality_rating_stocks_its_kinds_at_or_above_it_with_the_markup(me, trader):
    stocked = prices(me, trader)
    assert (stocked["Tonic"], stocked["Potion"]) == (27, 55)
    assert not {"Antidote", "Hi-Potion"} & stocked.keys()
    assert {offer.item.slot for offer in Offer.objects.all()} == {""}
    assert "+50 HP" in text(basket(me, trader, "shop/", {"Potion": 3})())
    assert belongings(trader) == (335, {"Potion": 3})
    assert prices(me, trader, "?sell=1") == {"Potion": 25}


def test_gear_is_compared_with_what_is_equipped(hero_in, me, the_gm):
    hero = hero_in("ffrpg-3e", attributes=dict.fromkeys(ATTRIBUTE_NAMES, 5))
    old = {"name": "Pot Lid", "slot": "shield", "equipped": True, "bonuses": {"EVA": 1}}
    edit(hero.owner, hero, lambda sheet: [Change("items", "lid", after=old)], "")
    keep_shop(the_gm, hero.campaign, quality=94, kinds=["armour"])
    assert "EVA 11 → 14" in text(me.get(shop_url(hero)))


def test_the_gm_is_told_the_lowest_quality_for_the_party(hero_in, the_gm):
    page = the_gm.get(f"{hero_in('ffrpg-3e', level=8).campaign.get_absolute_url()}shop/")
    assert "82 or more" in text(page)


def test_a_name_that_is_not_in_the_catalogue_needs_a_price(hero_in, the_gm):
    refused = keep_shop(the_gm, hero_in("ffrpg").campaign, stock="Potion\nPhenix Down")
    assert (refused.status_code, "Phoenix Down?" in text(refused)) == (422, True)
    assert not Shop.objects.exists()


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("restock", {"markup": 50}),
        ("restock", {"markup": -50}),
        ("restock", {"stock": "Rope, 11"}),
        ("close_shop", {}),
    ],
)
def test_a_basket_is_refused_whole_once_the_shop_has_changed(me, the_gm, bob, do, fields):
    keep_shop(the_gm, bob.campaign, stock="Rope, 10\nLamp, 20")
    send = basket(me, bob, "shop/", {"Rope": 1, "Lamp": 1})
    keep_shop(the_gm, bob.campaign, do, **fields)
    assert (send().status_code, belongings(bob)) == (422, (500, {}))


@pytest.mark.parametrize("count", [51, 0, "some", -1])
def test_a_basket_that_cannot_be_bought_changes_nothing(me, the_gm, bob, count):
    keep_shop(the_gm, bob.campaign, stock="Rope, 10")
    refused = basket(me, bob, "shop/", {"Rope": count})()
    assert (refused.status_code, belongings(bob)) == (422, (500, {}))
    assert f'value="{count}" placeholder' in refused.text


def test_undoing_a_purchase_puts_limited_stock_back(me, neighbour, the_gm, bob, nyx):
    keep_shop(the_gm, bob.campaign, stock="Rope ×2, 10")
    watching = neighbour.get(shop_url(nyx))
    basket(me, bob, "shop/", {"Rope": 2})()
    assert "sold out" in text(poll(neighbour, watching))
    take_back(me, bob, "Bought")
    assert (belongings(bob), "2 left" in text(neighbour.get(shop_url(nyx)))) == ((500, {}), True)


def test_not_even_a_gm_undoes_a_purchase_that_has_been_sold(me, the_gm, bob):
    keep_shop(the_gm, bob.campaign, stock="Rope, 10")
    basket(me, bob, "shop/", {"Rope": 2})()
    basket(me, bob, SELLING, {"Rope": 1})()
    assert take_back(the_gm, bob, "Bought").status_code == 422
    assert belongings(bob) == (485, {"Rope": 1})


def test_a_deep_discount_mints_no_gil_in_any_shop(me, the_gm, bob):
    keep_shop(the_gm, bob.campaign, stock="Rope, 100", markup=-80)
    basket(me, bob, "shop/", {"Rope": 1})()
    keep_shop(the_gm, bob.campaign, stock="Rope, 100")
    basket(me, bob, SELLING, {"Rope": 1})()
    assert belongings(bob) == (490, {})


def test_what_is_equipped_or_has_no_price_is_not_bought(hero_in, me, the_gm):
    items = [{"name": "Cap", "slot": "head", "equipped": True, "price": 80}, {"name": "Pebble"}]
    hero = hero_in("boogey")
    edit(hero.owner, hero, lambda sheet: [Change("items", i["name"], after=i) for i in items], "")
    keep_shop(the_gm, hero.campaign)
    assert prices(me, hero, "?sell=1") == {}
    for key, item in fresh(hero).sheet.items.items():
        sent = {"shop": Shop.objects.get().pk, f"count:{key}:{item.price // 2}": 1}
        assert act(me, shop_url(hero), "sell", **sent).status_code == 422


def test_the_timeline_has_one_line_for_a_shop_and_leads_a_player_to_it(me, the_gm, bob):
    campaign = bob.campaign
    keep_shop(the_gm, campaign)
    table = me.get(campaign.get_absolute_url())
    keep_shop(the_gm, campaign, "close_shop")
    assert "closed" in text(poll(me, table))
    keep_shop(the_gm, campaign, "reopen_shop")
    assert timeline(me, campaign) == ["Mott’s The shop is open"]
    assert me.get(f"{campaign.get_absolute_url()}shop/").url == shop_url(bob)


def test_a_shop_does_not_tell_others_what_was_made_in_secret(me, neighbour, the_gm, bob):
    roll(me, bob, "arcana", "make-item", name="Scroll", level=1, die=1, secrecy="private")
    amend(the_gm, "release", how="apply")
    pass_days(the_gm, bob.campaign, 30)
    (item,) = fresh(bob).sheet.items.values()
    keep_shop(the_gm, bob.campaign, stock=f"{item.name}, 10")
    seen = ["have 1" in text(client.get(shop_url(bob))) for client in (me, neighbour)]
    assert seen == [True, False]


def test_an_npc_has_no_part_in_the_shop(the_gm, gm, campaign):
    npc = add_character(campaign, gm, BUILDS["boogey"], npc=True)
    assert the_gm.get(shop_url(npc)).status_code == 404


def test_an_availability_roll_is_made_once_unless_it_is_voided(me, the_gm, trader, load_dice):
    assert "Roll Availability for Hi-Potion, 86%" in me.get(f"{shop_url(trader)}?find=hi").text
    load_dice(87, 86)
    look_for(me, trader, "hi-potion")
    assert "Failure" in text(me.get(last_roll().get_absolute_url()))
    assert "Hi-Potion" not in prices(me, trader)
    for how in ("availability", "trade"):
        assert look_for(me, trader, "hi-potion", how).status_code == 422
    amend(the_gm, "void", reason="Wrong shop")
    look_for(me, trader, "hi-potion")
    assert prices(me, trader)["Hi-Potion"] == 165


def test_after_a_trade_check_the_gm_sets_the_price(me, the_gm, trader, load_dice):
    assert "Roll Trade for Hi-Potion, 40%" in me.get(f"{shop_url(trader)}?find=hi").text
    table = trader.campaign.get_absolute_url()
    load_dice(41)
    look_for(me, trader, "hi-potion", "trade")
    assert "Price of Hi-Potion" not in the_gm.get(table).text
    amend(the_gm, "rejudge", task="easy", reason="A big town")
    assert "Price of Hi-Potion" in the_gm.get(table).text
    assert "Hi-Potion" not in prices(me, trader)
    act(the_gm, table, "set_price", offer_pk=Offer.objects.get(haggled=True).pk, price=200)
    basket(me, trader, "shop/", {"Hi-Potion": 1})()
    assert belongings(trader) == (300, {"Hi-Potion": 1})


def test_looking_for_an_item_never_answers_a_secret_request(me, the_gm, trader):
    ask(the_gm, trader.campaign, "trade", trader, secrecy="blind")
    assert (look_for(me, trader, "hi-potion", "trade").status_code, last_roll()) == (422, None)


def test_a_big_shop_is_searched_and_turned_by_pages(me, the_gm, bob):
    names = [f"Gem {number:03}" for number in range(120)]
    keep_shop(the_gm, bob.campaign, stock="\n".join(f"{name}, 10" for name in names))
    pages = [list(prices(me, bob, f"?page={number}")) for number in (1, 2, 3)]
    assert pages == [names[:50], names[50:100], names[100:]]
    assert prices(me, bob, "?q=gem+117") == {"Gem 117": 10}
    basket(me, bob, "shop/?q=117", {"Gem 117": 2})()
    assert belongings(bob) == (480, {"Gem 117": 2})


def test_a_shop_keeps_the_catalogues_order(me, trader):
    assert list(prices(me, trader))[:2] == ["Tonic", "Potion"]


@pytest.mark.parametrize(("kinds", "rest"), [(3, ""), (5, ", 2 other changes")])
def test_the_timeline_does_not_count_a_price_among_the_items(me, the_gm, bob, kinds, rest):
    wares = ["Awl", "Bell", "Cord", "Drum", "Ewer"][:kinds]
    keep_shop(the_gm, bob.campaign, stock="\n".join(f"{ware}, 10" for ware in wares))
    basket(me, bob, "shop/", dict.fromkeys(wares, 1))()
    assert f"Cord added{rest}, Gil −{10 * kinds} (" in timeline(me, bob.campaign)[-1]
