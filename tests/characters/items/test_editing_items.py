"""Renaming an item, and changing its count and note."""

import pytest

from tests.builds import BUILDS
from tests.forms import fields_of
from tests.playing import act, add_character, edit_item, fresh, item_url, text


@pytest.fixture
def url(bob):
    return f"{bob.get_absolute_url()}items/"


@pytest.fixture
def key(me, bob, url):
    act(me, url, "add_item", name="Potoin", quantity=3)
    return next(iter(fresh(bob).sheet.items))


def held(character):
    return [(item.name, item.quantity) for item in fresh(character).sheet.items.values()]


def tab(client, character, key):
    return fields_of(client.get(item_url(character, key))) | {"do": "edit_item"}


def test_a_new_name_and_count_are_in_the_history_and_can_be_taken_back(me, bob, key):
    edit_item(me, bob, key, name="Potion", quantity="1,200")
    assert held(bob) == [("Potion", 1200)]
    history = f"{bob.get_absolute_url()}history/"
    assert "Potoin renamed to Potion; Potion: quantity 3 → 1200" in text(me.get(history))
    act(me, history, "take_back", entry=bob.entries.first().uuid)
    assert held(bob) == [("Potoin", 3)]


def test_a_stale_rename_does_not_bring_back_what_was_used(me, bob, url, key):
    stale = tab(me, bob, key)
    act(me, url, "item", item=key, how="use")
    act(me, url, **stale | {"name": "Potion"})
    assert held(bob) == [("Potion", 2)]


def test_a_stale_count_is_refused_once_and_keeps_what_was_typed(me, bob, url, key):
    stale = tab(me, bob, key)
    act(me, url, "item", item=key, how="use")
    refused = act(me, url, **stale | {"name": "Potion", "quantity": 9})
    assert (refused.status_code, held(bob)) == (422, [("Potoin", 2)])
    assert "“2”" in text(refused)
    act(me, url, **fields_of(refused) | {"do": "edit_item"})
    assert held(bob) == [("Potion", 9)]


def test_an_edit_does_not_bring_back_a_discarded_item(me, bob, url, key):
    stale = tab(me, bob, key)
    act(me, url, "item", item=key, how="discard")
    assert "Elixir" in text(act(me, url, **stale | {"name": "Elixir"}))
    assert held(bob) == []


@pytest.mark.parametrize("typed", [{"quantity": 0}, {"quantity": 10_000}, {"name": " "}])
def test_a_bad_box_changes_nothing(me, bob, key, typed):
    assert edit_item(me, bob, key, **typed).status_code == 422
    assert held(bob) == [("Potoin", 3)]


def test_another_player_is_not_given_the_form(client_for, other_player, bob, key):
    page = client_for(other_player).get(item_url(bob, key), follow=True)
    assert ("Potoin" in text(page), "name" in fields_of(page)) == (True, False)


def test_nothing_is_given_until_a_taker_is_chosen(me, bob, other_player):
    add_character(bob.campaign, other_player, BUILDS["boogey"], name="Nyx")
    url = f"{bob.get_absolute_url()}items/"
    assert me.post(url, fields_of(me.get(f"{url}?give=gil"))).status_code == 422
    assert fresh(bob).sheet.gil == bob.sheet.gil
