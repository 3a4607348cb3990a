"""Changing a sheet by hand, its history, and taking a change back."""

import re
from uuid import uuid4

import pytest

from characters.models import Entry
from tests.builds import BUILDS
from tests.playing import (
    act,
    add_character,
    change,
    confirm,
    fields_of,
    fresh,
    hidden,
    item_url,
    last_roll,
    pass_days,
    roll,
    text,
)


def adjust(client, character, what, amount, **fields):
    sign = 1 if amount > 0 else -1
    return change(client, character, "adjust", what=what, amount=abs(amount), sign=sign, **fields)


def history(client, character):
    return client.get(f"{character.get_absolute_url()}history/")


def take_back(client, character, entry=None):
    entry = entry or character.entries.filter(kind="edit", reversal=None).first()
    return act(client, f"{character.get_absolute_url()}history/", "take_back", entry=entry.uuid)


def items(client, character, do, **fields):
    return act(client, f"{character.get_absolute_url()}items/", do, **fields)


@pytest.fixture
def nyx(campaign, other_player):
    return add_character(campaign, other_player, BUILDS["boogey"], name="Nyx")


def test_the_history_says_what_changed_by_whom_and_why(me, the_gm, bob):
    adjust(the_gm, bob, "hp/", -12, reason="A dart")
    assert re.search(r"A dart HP −12 \(70 → 58\) .* by gm", text(history(me, bob)))


def test_two_peoples_changes_both_count(me, the_gm, bob):
    adjust(me, bob, "hp/", -10)
    adjust(the_gm, bob, "hp/", -5)
    assert fresh(bob).sheet.hp == 55


def test_a_change_sent_twice_happens_once(me, bob):
    token = uuid4()
    adjust(me, bob, "gil/", -100, token=token)
    adjust(me, bob, "gil/", -100, token=token)
    assert fresh(bob).sheet.gil == 400


def test_hp_stays_between_nothing_and_its_maximum(me, bob):
    adjust(me, bob, "hp/", -999)
    assert "Fallen" in text(me.get(bob.get_absolute_url()))
    adjust(me, bob, "hp/", 999)
    adjust(me, bob, "max_hp/", -20)
    assert fresh(bob).sheet.hp == 50


def test_gil_cannot_be_overspent(me, bob):
    assert "There is only 500 G." in text(adjust(me, bob, "gil/", -501))
    assert fresh(bob).sheet.gil == 500


def test_statuses_and_named_numbers_come_and_go(me, bob):
    change(me, bob, "add_status", name="Poison", level=2)
    change(me, bob, "add_number", name="XP", value=0)
    adjust(me, bob, "numbers/XP", 150)
    page = text(me.get(bob.get_absolute_url()))
    assert "Poison 2" in page
    assert "XP 150" in page
    assert "already" in text(change(me, bob, "add_number", name=" xp", value=1))
    change(me, bob, "remove", part="statuses", name="poison")
    assert fresh(bob).sheet.statuses == {}


def test_stale_notes_lose_neither_writers_text(me, the_gm, bob):
    url = bob.get_absolute_url()
    seen = fields_of(me.get(url))["seen"][-1]
    act(the_gm, url, "notes", seen=seen, notes="Owes the innkeeper")
    refused = act(me, url, "notes", seen=seen, notes="Afraid of geese")
    assert "Owes the innkeeper" in text(refused)
    assert "Afraid of geese" in text(refused)
    act(me, url, "notes", seen=fields_of(refused)["seen"][-1], notes="Both")
    assert fresh(bob).sheet.notes == "Both"


def test_weapon_guard_counts_only_while_equipped(me, hero_in):
    hero = hero_in("boogey", support=["Weapon Guard"], evade_bonus=10)
    assert "Acrobatics Tagged 57%" in text(me.get(hero.get_absolute_url()))
    seen = hidden(me.get(f"{hero.get_absolute_url()}change/"), "seen")
    change(me, hero, "guard", evade_bonus=10, seen=seen)
    assert "Acrobatics Tagged 47%" in text(me.get(hero.get_absolute_url()))


def test_a_player_takes_back_their_own_edits_in_any_order_and_no_one_elses(me, the_gm, bob):
    adjust(me, bob, "gil/", -100)
    first = bob.entries.first()
    adjust(me, bob, "hp/", -10)
    adjust(the_gm, bob, "gil/", -50)
    assert history(me, bob).text.count(">Take back</button>") == 2
    assert take_back(me, bob).status_code == 422
    take_back(me, bob, first)
    assert (fresh(bob).sheet.hp, fresh(bob).sheet.gil) == (60, 450)


def test_the_next_roll_ends_the_right_to_take_back(me, bob):
    adjust(me, bob, "gil/", -100)
    assert "Take back" in text(history(me, bob))
    roll(me, bob, "athletics")
    assert "Take back" not in text(history(me, bob))
    take_back(me, bob)
    assert fresh(bob).sheet.gil == 400


def test_a_roll_can_never_be_taken_back(me, the_gm, bob):
    roll(me, bob, "arcana", "make-item", name="Scroll", level=1, die=1)
    for client in (me, the_gm):
        take_back(client, bob, bob.entries.get(kind="result"))
    assert fresh(bob).sheet.gil == 450


def test_items_pile_up_and_are_used_one_at_a_time(me, bob):
    items(me, bob, "add_item", name="Potion", quantity=2)
    items(me, bob, "add_item", name="potion", quantity=1)
    (key,) = fresh(bob).sheet.items
    assert "Potion × 2" in text(items(me, bob, "item", item=key, how="use"))


def test_gifts_move_gil_and_items_and_both_histories_say_so(me, neighbour, bob, nyx):
    items(me, bob, "add_item", name="Potion", quantity=3)
    (key,) = fresh(bob).sheet.items
    items(me, bob, "give", what=key, amount=2, to=nyx.pk)
    items(me, bob, "give", what="gil", amount=200, to=nyx.pk)
    assert "There is only 300 G" in text(items(me, bob, "give", what="gil", amount=301, to=nyx.pk))
    assert [item.quantity for item in fresh(nyx).sheet.items.values()] == [2]
    assert "A gift from Sir Bob Gil +200 (500 → 700)" in text(history(neighbour, nyx))
    assert "Given to Nyx" in text(history(me, bob))


def test_a_gift_that_has_been_spent_is_taken_back_only_by_a_warned_gm(
    me, the_gm, neighbour, bob, nyx
):
    items(me, bob, "give", what="gil", amount=200, to=nyx.pk)
    adjust(neighbour, nyx, "gil/", -650)
    assert "can no longer be taken back" in text(take_back(me, bob))
    warning = take_back(the_gm, bob)
    assert "Nyx: Gil is now 50, so only 50 of 200 can be taken." in text(warning)
    confirm(the_gm, warning)
    assert (fresh(bob).sheet.gil, fresh(nyx).sheet.gil) == (500, 0)


def test_a_deleted_character_comes_back_whole(me, neighbour, bob):
    before, url = fresh(bob).sheet, bob.get_absolute_url()
    assert "Sir Bob" in text(act(me, f"{url}manage/", "delete"))
    assert me.get(url).status_code == 404
    assert neighbour.post(f"{url}restore/").status_code == 403
    me.post(f"{url}restore/")
    assert me.get(url).status_code == 200
    assert fresh(bob).sheet == before


def test_the_history_pages_back(me, bob, monkeypatch):
    monkeypatch.setattr("characters.sheet.history.PAGE", 2)
    for amount in (1, 2, 3):
        adjust(me, bob, "gil/", amount)
    older = re.search(r'href="(\?before=.*?)"', history(me, bob).content.decode())[1]
    page = text(me.get(f"{bob.get_absolute_url()}history/{older}"))
    assert "Gil +1 " in page
    assert "Gil +2 " not in page
    assert Entry.objects.count() == 4


def party(client, campaign, do, **fields):
    return act(client, f"{campaign.get_absolute_url()}party/", do, **fields)


def test_the_partys_undo_goes_past_a_deleted_character(me, the_gm, campaign, bob, nyx):
    party(the_gm, campaign, "party", who=[nyx.pk], how="-gil", amount=5)
    page = party(the_gm, campaign, "party", who=[bob.pk, nyx.pk], how="-hp", amount=10)
    act(me, f"{bob.get_absolute_url()}manage/", "delete")
    for _ in range(2):
        page = party(the_gm, campaign, "take_back", entry=fields_of(page)["entry"])
    assert "entry" not in fields_of(page)
    assert (fresh(nyx).sheet.hp, fresh(nyx).sheet.gil, fresh(bob).sheet.hp) == (70, 500, 70)


def test_a_loss_of_mp_for_all_passes_by_someone_who_has_none(the_gm, campaign, bob, nyx):
    drain = {"who": [bob.pk, nyx.pk], "how": "-mp", "amount": 5}
    assert party(the_gm, campaign, "party", **drain).status_code == 422
    adjust(the_gm, nyx, "max_mp/", 20)
    assert "Sir Bob: no change" in text(party(the_gm, campaign, "party", **drain))
    assert fresh(nyx).sheet.mp == 15


def test_a_forged_sword_is_not_used_up(me, the_gm, hero_in):
    smith = hero_in("zodiac-d12", skills={"Weaponsmithing": 2})
    roll(me, smith, "weaponsmithing", "forge", name="Sword", level=1, price=90, die=12)
    pass_days(the_gm, smith.campaign, 2)
    page = items(me, smith, "item", item=last_roll().uuid, how="use")
    assert (page.status_code, len(fresh(smith).sheet.items)) == (422, 1)
    assert 'value="use"' not in page.text


def test_one_tap_never_uses_up_a_single_item_that_was_typed_in(me, bob):
    page = items(me, bob, "add_item", name="Sword", quantity=1)
    drawer = me.get(item_url(bob, *fresh(bob).sheet.items))
    assert ('value="use"' in page.text, 'value="use"' in drawer.text) == (False, True)
