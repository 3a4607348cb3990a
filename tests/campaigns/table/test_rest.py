"""FFRPG's grades of rest, with the numbers of the book's table."""

from dataclasses import replace

import pytest

from campaigns.shops.stash import stash_of
from characters.builder import services as building
from characters.items import inventory
from characters.sheet import edits
from rules.engine.changes import diff
from rules.engine.sheet import Item
from tests.builds import BUILDS
from tests.playing import act, add_character, amend, fresh, hidden, reward, text, timeline

STATUSES = {"Blind": 4, "Poison": 1, "Zombie": 1}


def set_sheet(gm, character, **fields):
    edits.edit(gm, character, lambda sheet: diff(sheet, replace(sheet, **fields)), "Set")


@pytest.fixture(params=["ffrpg", "ffrpg-3e"])
def hero(request, hero_in, gm):
    """With Healing 50, 10 of 200 HP, 0 of 40 MP and 500 G."""
    hero = hero_in(request.param, skills={"Knives": 50, "Healing": 50})
    building.finish_draft(gm, hero)
    set_sheet(gm, hero, hp=10, max_hp=200, max_mp=40, statuses=STATUSES)
    return fresh(hero)


def rest(client, *party, **fields):
    url = f"{party[0].campaign.get_absolute_url()}rest/"
    return act(client, url, "rest", who=[each.pk for each in party], **fields)


def state(character):
    sheet = fresh(character).sheet
    return sheet.hp, sheet.mp, sheet.gil, sheet.statuses


def test_each_grade_gives_its_share_at_its_price_and_is_undone(the_gm, hero):
    for grade, lodging, after in [
        ("breather", "", (20, 2, 500, STATUSES | {"Blind": 2})),
        ("break", "", (30, 4, 500, {"Poison": 1, "Zombie": 1})),
        ("short-sleep", "inn", (110, 20, 490, {"Zombie": 1})),
        ("travel", "inn", (160, 30, 475, {"Zombie": 1})),
        ("full", "inn", (200, 40, 400, {"Zombie": 1})),
        ("intensive", "inn", (200, 40, 0, {})),
    ]:
        page = rest(the_gm, hero, grade=grade, lodging=lodging)
        assert state(hero) == after, grade
        act(the_gm, page.wsgi_request.path, "take_back", entry=hidden(page, "entry"))
        assert state(hero) == (10, 0, 500, STATUSES)


def test_only_a_full_rest_wakes_the_fallen(the_gm, gm, hero):
    set_sheet(gm, hero, hp=0)
    rest(the_gm, hero, grade="travel")
    assert state(hero)[:2] == (0, 0)
    rest(the_gm, hero, grade="full")
    assert state(hero)[:2] == (100, 20)


def test_lodging_must_be_in_hand(the_gm, gm, hero):
    set_sheet(gm, hero, gil=24)
    for lodging in ("inn", "shelter"):
        assert rest(the_gm, hero, grade="travel", lodging=lodging, today=1).status_code == 422
    assert (state(hero)[0], fresh(hero).campaign.day) == (10, 1)
    edits.edit(gm, hero, inventory.add(Item(name="tent")), "Found")
    rest(the_gm, hero, grade="travel", lodging="shelter")
    assert (state(hero)[0], fresh(hero).sheet.items) == (160, {})


def test_a_tent_in_the_stash_shelters_the_party_and_comes_back(the_gm, hero, load_dice):
    def tents():
        return sum(item.quantity for item in stash_of(hero.campaign).sheet.items.values())

    reward(the_gm, hero, loot="Tent")
    page = rest(the_gm, hero, grade="travel", lodging="shelter")
    assert (state(hero)[0], tents()) == (160, 0)
    act(the_gm, page.wsgi_request.path, "take_back", entry=hidden(page, "entry"))
    load_dice(30)
    rest(the_gm, hero, grade="travel", lodging="shelter", healer=hero.pk)
    assert (state(hero)[0], tents()) == (200, 0)
    amend(the_gm, "void")
    assert (state(hero)[0], tents()) == (10, 1)


@pytest.mark.parametrize(("die", "hp"), [(30, 200), (31, 160), (99, 110)])
def test_healing_moves_the_grade_and_a_void_takes_it_all_back(the_gm, hero, load_dice, die, hp):
    """Healing 50, at −20 for Travel."""
    terms = {"grade": "travel", "lodging": "inn", "healer": hero.pk}
    assert "30%" in text(rest(the_gm, hero, preview=1, **terms))
    load_dice(die)
    rest(the_gm, hero, **terms)
    assert (state(hero)[0], state(hero)[2]) == (hp, 475)
    amend(the_gm, "void")
    assert state(hero) == (10, 0, 500, STATUSES)


def test_players_learn_nothing_of_an_npc_who_is_tended(the_gm, me, gm, hero, load_dice):
    build = BUILDS[hero.campaign.book.system]
    ogre = add_character(hero.campaign, gm, build, name="Ogre", npc=True, hp=1)
    load_dice(20)
    rest(the_gm, hero, ogre, grade="travel", lodging="inn", healer=hero.pk)
    assert (state(ogre)[0], state(ogre)[2]) == (70, 500)
    assert "Ogre" not in " ".join(timeline(me, hero.campaign))
