"""Requests that arrive together. SQLite would hide a missing lock, so CI also runs PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connections

from campaigns.models import Ask
from characters.models import Roll
from tests.builds import BUILDS
from tests.playing import act, add_character, ask, basket, fresh, keep_shop, reward, roll

pytestmark = pytest.mark.django_db(transaction=True)


def together(*actions):
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait()
        try:
            return action().status_code
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(actions)) as pool:
        return sorted(pool.map(run, actions))


@pytest.fixture
def tabs(client_for, player):
    return [client_for(player) for _ in range(4)]


def test_tabs_with_one_form_make_one_roll(tabs, bob):
    token = uuid4()
    statuses = together(*(lambda t=t: roll(t, bob, "athletics", token=token) for t in tabs))
    assert statuses == [200] * 4
    assert Roll.objects.count() == 1


def test_only_one_takes_the_last_try_of_the_day(tabs, hero_in):
    hero = hero_in("frogg")
    roll(tabs[0], hero, "perform")
    assert together(*(lambda t=t: roll(t, hero, "perform") for t in tabs)) == [200, 422, 422, 422]


def test_only_one_takes_the_last_gil(tabs, hero_in):
    hero = hero_in("zodiac-d12", gil=450)
    rod = {"name": "Rod", "level": 3, "learnable": 3, "die": 12}
    together(*(lambda t=t: roll(t, hero, "craft-item", "craft", **rod) for t in tabs))
    assert (Roll.objects.count(), fresh(hero).sheet.gil) == (1, 0)


@pytest.fixture
def rivals(me, neighbour, bob, other_player):
    return (me, bob), (neighbour, add_character(bob.campaign, other_player, BUILDS["boogey"]))


def holdings(rivals):
    sheets = [fresh(character).sheet for _, character in rivals]
    return sorted((sheet.gil, sum(i.quantity for i in sheet.items.values())) for sheet in sheets)


def test_only_one_claims_the_last_item_or_the_purse(the_gm, bob, rivals):
    reward(the_gm, bob, loot="Elixir", gil=100, to_purse="on")
    assert together(*(basket(*each, "stash/", {"Elixir": 1}) for each in rivals)) == [200, 422]
    assert holdings(rivals) == [(500, 0), (500, 1)]
    assert together(*(basket(*each, "stash/", {}, gil=100) for each in rivals)) == [200, 422]
    assert [gil for gil, _ in holdings(rivals)] == [500, 600]


def test_only_one_buys_the_last_in_stock_and_gil_is_spent_once(the_gm, tabs, bob, rivals):
    keep_shop(the_gm, bob.campaign, stock="Elixir ×1, 100\nAirship, 400")
    assert together(*(basket(*each, "shop/", {"Elixir": 1}) for each in rivals)) == [200, 422]
    assert holdings(rivals) == [(400, 1), (500, 0)]
    spending = (basket(tab, bob, "shop/", {"Airship": 1}) for tab in tabs)
    assert together(*spending) == [200, 422, 422, 422]
    assert [sum(each) for each in zip(*holdings(rivals), strict=True)] == [500, 2]


def test_gm_and_player_answering_one_request_make_one_roll(me, the_gm, bob):
    ask(the_gm, bob.campaign, "perception", bob)
    call = Ask.objects.get().uuid
    together(
        lambda: roll(me, bob, "perception", ask=call),
        lambda: act(the_gm, bob.campaign.get_absolute_url(), "answer", ask=call, how="roll"),
    )
    assert Roll.objects.count() == 1
