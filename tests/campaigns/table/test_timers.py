"""Timers outside a fight: FFRPG's drop by 1 in 10 minutes, and none outlasts a day."""

import re

import pytest

from characters.ledger.ledger import replay
from tests.acting import having
from tests.campaigns.fights.turning import Played, foes
from tests.playing import act, confirm, fresh, pass_days, text


def timed(hero, **timers):
    return having(hero, statuses=dict.fromkeys(["Zombie", *timers], 0), timers=timers)


def pass_minutes(gm, hero):
    return act(gm, hero.campaign.get_absolute_url(), "minutes")


def test_ten_minutes_take_1_off_and_can_be_taken_back(hero_in, the_gm):
    hero = timed(hero_in("ffrpg"), Protect=4, Poison=1)
    assert "Pass 10 minutes" in text(pass_minutes(the_gm, hero))
    sheet = fresh(hero).sheet
    assert (sheet.timers, set(sheet.statuses), sheet.hp) == (
        {"Protect": 3},
        {"Protect", "Zombie"},
        70,
    )
    act(the_gm, hero.campaign.get_absolute_url(), "take_back", entry=hero.entries.first().uuid)
    assert fresh(hero).sheet == hero.sheet


def test_stop_holds_the_other_timers_until_it_ends(hero_in, the_gm):
    hero = timed(hero_in("ffrpg"), Stop=2, Petrify=4)
    pass_minutes(the_gm, hero)
    assert fresh(hero).sheet.timers == {"Stop": 1, "Petrify": 4}
    assert re.search(r"It is day 2\. .{0,80}Stone", text(pass_days(the_gm, hero.campaign)))
    assert set(fresh(hero).sheet.statuses) == {"Stone", "Zombie"}


@pytest.mark.parametrize("system", ["ffrpg", "boogey"])
def test_a_day_ends_them_until_it_is_undone(hero_in, the_gm, system):
    hero = timed(hero_in(system), Protect=99)
    for _ in range(2):
        pass_days(the_gm, hero.campaign)
    for today, left in ((3, {}), (2, {"Protect": 99})):
        act(the_gm, hero.campaign.get_absolute_url(), "undo_days", today=today)
        assert fresh(hero).sheet.timers == left
    assert replay(hero) == hero.sheet


def test_undoing_a_day_asks_before_it_replaces_a_newer_timer(hero_in, the_gm):
    hero = timed(hero_in("ffrpg"), Protect=2)
    pass_days(the_gm, hero.campaign)
    timed(hero, Protect=6)
    asked = act(the_gm, hero.campaign.get_absolute_url(), "undo_days", today=2)
    assert (asked.status_code, fresh(hero).campaign.day) == (409, 2)
    confirm(the_gm, asked)
    assert fresh(hero).campaign.day == 1


def test_timers_in_a_fight_go_only_by_its_rounds(hero_in, the_gm):
    hero = timed(hero_in("ffrpg"), Protect=4)
    Played(hero.campaign, foes())
    pass_minutes(the_gm, hero)
    pass_days(the_gm, hero.campaign)
    assert fresh(hero).sheet.timers == {"Protect": 4}


def test_zodiac_counts_no_minutes(bob, the_gm):
    refused = pass_minutes(the_gm, timed(bob, Protect=4))
    assert (refused.status_code, "minutes" in text(refused)) == (422, False)


def test_a_day_says_whom_it_fells(hero_in, the_gm):
    hero = having(hero_in("ffrpg"), statuses={"Condemned": 0}, timers={"Condemned": 3})
    assert f"{hero.name} has fallen." in text(pass_days(the_gm, hero.campaign))
    assert fresh(hero).sheet.hp == 0
