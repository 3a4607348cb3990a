"""Items that act, and the form that writes an action."""

from dataclasses import replace
from uuid import uuid4

import pytest
from bs4 import BeautifulSoup

from rules.engine.actions.action import Action, Does
from rules.engine.sheet import Item, Slot
from tests.acting import action_url, having, key_of, listed_actions, tap, use, write_action
from tests.campaigns.fights.pane import aiming
from tests.campaigns.fights.turning import Played, foes
from tests.forms import fields_of
from tests.playing import HTMX, act, amend, basket, fresh, keep_shop, last_roll, roll, text


def potions(character):
    return sum(i.quantity for i in fresh(character).sheet.items.values() if i.name == "potion")


def test_a_typed_potion_heals_as_the_catalogues_does_and_is_never_wasted(me, hero, someone):
    tap(me, having(hero, hp=30), "item:potion")
    assert (fresh(hero).sheet.hp, potions(hero)) == (70, 2)
    assert tap(me, hero, "item:potion").status_code == 422
    friend = someone("Friend", hp=5)
    use(me, hero, "item:potion", friend)
    assert (fresh(friend).sheet.hp, potions(hero)) == (55, 1)


@pytest.mark.parametrize("own_page", [True, False])
def test_on_a_drawers_own_page_the_heading_comes_with_the_result(me, hero, own_page):
    tap(me, having(hero, hp=10), "item:potion")
    url = action_url(having(hero, hp=10), "item:potion")
    page = {"HX-Current-URL": f"http://testserver{url if own_page else hero.get_absolute_url()}"}
    reply = me.post(url, {"token": uuid4(), "targets": hero.pk}, headers=HTMX | page)
    gauges = BeautifulSoup(reply.text, "html.parser").select("#vitals-hp progress")
    assert (reply.status_code, [each["value"] for each in gauges]) == (200, ["60"] * own_page)


def test_a_void_returns_one_potion_whatever_became_of_the_pile(me, the_gm, hero):
    drunk = []
    for _ in range(3):
        tap(me, having(hero, hp=69), "item:potion")
        drunk.append(last_roll())
    assert potions(hero) == 0
    for count, made in enumerate(drunk, 1):
        assert amend(the_gm, "void", made).status_code == 200
        assert potions(hero) == count


def test_a_pin_outlasts_a_new_pile_and_a_change_of_weapon(me, hero):
    for key, pin in (("item:potion", "item:potion"), ("item:rifle", "attack"), ("fire", "fire")):
        assert fields_of(me.get(action_url(hero, key)))["use"] == [pin]
        act(me, action_url(hero, key), "pin", use=pin, pinned="on")
    having(hero, items={"new": replace(hero.sheet.items["potion"], quantity=2)})
    potion, attack, fire = listed_actions(me, hero, "#pins .action")
    assert (potion, fire) == ("×2 Potion +50 HP", "7 MP Fire 24 + d8")
    assert attack.endswith("Bare hands 6 + d6")


def test_a_crafted_item_carries_an_action_and_its_craft_can_still_be_voided(
    me, the_gm, bob, load_dice
):
    load_dice(1)
    roll(me, bob, "arcana", "make-item", name="Bomb", level=1)
    craft, key = last_roll(), f"item:{last_roll().uuid}"
    write_action(me, bob, key, effect="magical", formula="2d6 + 10")
    tap(me, bob, key)
    assert (last_roll().verdict.effects[0].amount, fresh(bob).sheet.items) == (12, {})
    amend(the_gm, "void")
    assert amend(the_gm, "void", craft).status_code == 200
    assert (fresh(bob).sheet.items, fresh(bob).sheet.gil) == ({}, 500)


def test_an_action_is_previewed_written_edited_and_removed(me, hero):
    url = action_url(hero, page="write/")
    assert "24 + d8: 25 to 32" in text(
        me.post(url, {"preview": 1, "formula": "4xmag+d8"}, headers=HTMX)
    )
    write_action(me, hero, name="Drill", gil="20", statuses="Slow 2; Blind,")
    key = key_of(hero, "Drill")
    stale = fields_of(me.get(url := action_url(hero, key, "write/")))
    write_action(me, hero, key, mp="3")
    assert me.post(url, stale | {"do": "write_action", "mp": "9"}).status_code == 422
    drill = fresh(hero).sheet.actions[key]
    assert (drill.mp, drill.gil, drill.statuses) == (3, 20, ("Slow 2", "Blind"))
    act(me, url, **fields_of(me.get(url)) | {"do": "remove_action"})
    assert key not in fresh(hero).sheet.actions
    assert tap(me, hero, key).status_code == 422


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("formula", {"effect": "heal", "formula": "4*MAGG"}),
        ("formula", {"effect": "heal", "formula": "9 / (d2 - 1)"}),
        ("effect", {"formula": "d6"}),
        ("check", {"check": "Swordz"}),
        ("check", {"check": "d100"}),
        ("name", {"name": "FIRE"}),
    ],
)
def test_a_mistake_is_refused_at_its_field(me, hero, field, typed):
    refused = write_action(me, hero, **{"name": "New", **typed})
    assert f'aria-describedby="write_action-{field}_' in refused.text
    assert (refused.status_code, fresh(hero).sheet) == (422, hero.sheet)


def test_a_zodiac_weapons_first_damage_needs_only_its_formula(me, bob):
    having(bob, items={"axe": Item(name="Axe", slot=Slot.WEAPON, equipped=True)})
    write_action(me, bob, "item:axe", formula="5*2d6 + AP")
    assert fresh(bob).sheet.items["axe"].action.effect == "physical"


def test_another_pile_of_a_potion_does_what_was_written_for_the_first(me, hero_in):
    heals = Action(name="Hi Potion", effect=Does.HEAL, formula="5")
    piles = {"old": Item(name="Hi Potion", action=heals), "new": Item(name="hi potion", price=9)}
    hero = having(hero_in("frogg"), hp=10, items=piles)
    tap(me, hero, "item:new")
    assert (fresh(hero).sheet.hp, list(fresh(hero).sheet.items)) == (15, ["old"])


@pytest.fixture
def shopper(me, the_gm, hero):
    """Has bought two Potions at 50 G, and then one at 10."""
    hero = having(hero, items={}, hp=5)
    for price, number in ((50, 2), (10, 1)):
        keep_shop(the_gm, hero.campaign, stock=f"Potion, {price}")
        basket(me, hero, "shop/", {"Potion": number})()
        keep_shop(the_gm, hero.campaign, "close_shop")
    assert by_price(hero) == {50: 2, 10: 1}
    return fresh(hero)


def by_price(character):
    return {each.price: each.quantity for each in fresh(character).sheet.items.values()}


def listed_potions(client, character):
    return [row for row in listed_actions(client, character) if "Potion" in row]


def test_a_potion_bought_at_two_prices_is_one_action_that_uses_the_cheaper_first(me, shopper):
    (row,) = listed_potions(me, shopper)
    assert "×3" in row
    page = BeautifulSoup(me.get(shopper.get_absolute_url()).text, "html.parser")
    tap(me, shopper, page.select_one("#action-list [name=act][value^=item]")["value"])
    assert (fresh(shopper).sheet.hp, by_price(shopper)) == (55, {50: 2})
    (row,) = listed_potions(me, shopper)
    assert "×2" in row


def test_again_goes_on_to_the_next_pile(me, shopper):
    page = BeautifulSoup(me.get(shopper.get_absolute_url()).text, "html.parser")
    result = tap(me, shopper, page.select_one("#action-list [name=act][value^=item]")["value"])
    again = BeautifulSoup(result.text, "html.parser").select_one("#again")["href"]
    drawer = me.get(again, headers=HTMX)
    assert (drawer.status_code, "×2" in text(drawer)) == (200, True)


@pytest.mark.parametrize("way", [tap, use])
def test_the_last_potion_has_no_again(me, hero, way):
    hero = having(hero, hp=5, items={"p": Item(name="Potion")})
    result = BeautifulSoup(way(me, hero, "item:p").text, "html.parser")
    refreshed = me.get(result.select_one("[data-follows]")["hx-get"], headers=HTMX)
    for page in (result, BeautifulSoup(refreshed.text, "html.parser")):
        assert [link["id"] for link in page.select("#again, #done")] == ["done"]


def test_again_keeps_whom_a_potion_was_given_to(me, hero, someone):
    friend = someone("Friend", hp=5)
    result = BeautifulSoup(use(me, hero, "item:potion", friend).text, "html.parser")
    drawer = BeautifulSoup(me.get(result.select_one("#again")["href"]).text, "html.parser")
    assert [box["value"] for box in drawer.select("[name=targets][checked]")] == [str(friend.pk)]


def pinned_potion(client, character, key):
    """What its tile sends."""
    act(client, action_url(character, key), "pin", use="item:potion", pinned="on")
    page = BeautifulSoup(client.get(character.get_absolute_url()).text, "html.parser")
    return page.select_one("#pins [name=act]")["value"]


def test_a_pin_that_was_drawn_before_its_pile_ran_out_uses_the_next(me, hero):
    piles = {"dear": Item(name="Potion", price=50), "cheap": Item(name="Potion", price=10)}
    tile = pinned_potion(me, having(hero, hp=5, items=piles), "item:dear")
    assert (tap(me, hero, tile).status_code, by_price(hero)) == (200, {50: 1})
    assert (tap(me, hero, tile).status_code, by_price(hero)) == (200, {})
    assert tap(me, hero, tile).status_code == 422


def test_a_pin_opens_its_potion_in_a_fight(me, shopper):
    tile = pinned_potion(me, shopper, f"item:{next(iter(shopper.sheet.items))}")
    Played(shopper.campaign, foes())
    page = BeautifulSoup(me.get(action_url(shopper, tile), follow=True).text, "html.parser")
    assert "Potion" in page.select_one("#pane-tiles [aria-current]").text


def test_piles_that_would_look_alike_in_the_bag_say_how_they_differ(me, shopper):
    url = f"{shopper.get_absolute_url()}items/"
    act(me, url, "add_item", name="Rope", quantity=1, price=7)
    for tier in (1, 2):
        act(me, url, "add_item", name="Ore", quantity=1, price=9, tier=tier)
    rows = BeautifulSoup(me.get(url).text, "html.parser").select("#held .lines")
    assert sorted(" ".join(row.text.split()) for row in rows) == [
        "Ore tier 1",
        "Ore tier 2",
        "Potion shop price 10 G +50 HP",
        "Potion × 2 shop price 50 G +50 HP",
        "Rope",
    ]


def test_a_fight_lists_it_once_whichever_pile_was_tapped(me, shopper):
    Played(shopper.campaign, foes())
    for key in shopper.sheet.items:
        pane = aiming(me, shopper, f"item:{key}")
        assert pane.says("#pane-tiles [aria-current]") == pane.says("#pane-tiles a")
        assert pane.says("#pane-tiles a") == ["×3 Potion +50 HP"]


@pytest.mark.parametrize(
    "other",
    [
        {"action": Action(name="Potion", effect=Does.HEAL, formula="9")},
        {"charges": 2, "max_charges": 3},
    ],
)
def test_a_namesake_that_works_differently_is_listed_apart(me, shopper, other):
    items = {**shopper.sheet.items, "other": Item(name="Potion", **other)}
    assert len(listed_potions(me, having(shopper, items=items))) == 2
