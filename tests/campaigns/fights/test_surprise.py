"""An ambush's contest, and the Preemptive Round that it gives."""

import pytest

from campaigns.fights.ending import end_fight
from rules.engine.fights.surprise import surprise
from rules.engine.odds import Outcome
from rules.engine.systems import SYSTEMS
from tests.campaigns.fights.turning import Played, foes
from tests.campaigns.recaps.pages import story
from tests.playing import act, amend, fresh, last_roll, roll, text, timeline

FAILS = (Outcome.FAILURE, -5)


def by(margin):
    return Outcome.SUCCESS, margin


@pytest.mark.parametrize(
    ("ambushers", "victims", "preemptive", "unaware"),
    [
        ([by(10)], [by(20), by(11)], False, []),
        ([by(10)], [by(20), FAILS], True, [1]),
        ([by(10)], [by(20), by(20), FAILS], True, []),
        ([by(30), by(10)], [by(20), by(5)], True, [1]),
        ([FAILS], [FAILS, None], False, []),
        ([by(10)], [by(10), None], True, [1]),
    ],
)
def test_who_is_caught(ambushers, victims, preemptive, unaware):
    assert surprise(SYSTEMS["ffrpg"], ambushers, victims) == (preemptive, unaware)


def ambush(the_gm, fight, side):
    url = f"{fight.campaign.get_absolute_url()}fight/"
    return act(the_gm, url, "ambush", fight=fight.pk, by=side)


def test_the_party_slips_past_the_best_sense_and_acts_alone(hero_in, me, the_gm, load_dice):
    hero = hero_in("ffrpg")
    hound = foes("Hound", speed=30, skills={"sense:Sight": 20, "sense:Smell": 60})
    fight = Played(hero.campaign, hound, foes("Slime"), foes("Lurker", hidden=True))
    assert "Waiting for Kessa" in text(ambush(the_gm, fight, "party"))
    load_dice(20, 55, 29)
    roll(me, hero, "stealth", quick="stealth")
    watchers = {each.name: each.prepared.basis.rating.value for each in hero.campaign.rolls.all()}
    assert (watchers["Hound"], watchers["Slime"]) == (60, 30)
    assert [list(fight[name].sheet.statuses) for name in ("Hound", "Slime", "Lurker")] == [
        ["Unaware"],
        ["Unaware"],
        [],
    ]
    assert (fight.next()[0][0], fight.seen().preemptive) == ("Kessa", True)
    assert ambush(the_gm, fight, "party").status_code == 422


def test_a_void_takes_back_the_foes_ambush(hero_in, me, the_gm, load_dice):
    hero = hero_in("ffrpg")
    fight = Played(hero.campaign, foes(skills={"stealth": 60}))
    load_dice(20, 90)
    ambush(the_gm, fight, "foes")
    sneak = last_roll()
    roll(me, hero, "awareness", quick="awareness")
    assert list(fresh(hero).sheet.statuses) == ["Unaware"]
    assert "The ambush wins the first round" in text(me.get(hero.campaign.get_absolute_url()))
    assert "The ambush wins the first round." in story(the_gm, hero.campaign)
    amend(the_gm, "void", sneak)
    assert "first round" not in story(the_gm, hero.campaign)
    assert not fresh(hero).sheet.statuses
    fight.next()
    assert not fight.seen().preemptive


def test_ending_the_fight_cancels_an_ambush_that_still_waits(hero_in, me, the_gm):
    fight = Played(hero_in("ffrpg").campaign, foes())
    ambush(the_gm, fight, "party")
    assert "Waiting for you" in me.get("/").text
    fight.edit(end_fight)
    assert "Waiting for you" not in me.get("/").text


def test_beginning_cancels_an_ambush_that_still_waits(hero_in, the_gm):
    fight = Played(hero_in("ffrpg").campaign, foes())
    ambush(the_gm, fight, "foes")
    fight.next()
    assert fight.campaign.requests.get().cancelled
    assert (fight.seen().round, fight.seen().preemptive) == (1, False)


def test_the_timeline_says_once_that_someone_is_unaware(hero_in, me, the_gm, load_dice):
    hero = hero_in("ffrpg")
    fight = Played(hero.campaign, foes(skills={"stealth": 60}))
    load_dice(20, 90)
    ambush(the_gm, fight, "foes")
    roll(me, hero, "awareness", quick="awareness")
    assert [line for line in timeline(me, hero.campaign) if "Unaware" in line] == [
        "Kessa · Gains Unaware"
    ]
