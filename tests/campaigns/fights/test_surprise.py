"""An ambush's contest, and the Preemptive Round that it gives."""

import pytest

from campaigns.fights.ending import end_fight
from campaigns.models import Ask
from rules.engine.fights.surprise import Rolled, surprise
from rules.engine.odds import Outcome
from rules.engine.systems import SYSTEMS
from tests.builds import BUILDS
from tests.campaigns.fights.turning import Played, foes
from tests.campaigns.recaps.pages import story
from tests.playing import act, add_character, amend, fresh, last_roll, roll, text, timeline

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
    rolled = Rolled(dict(enumerate(ambushers)), dict(enumerate(victims)))
    assert surprise(SYSTEMS["ffrpg"], [rolled]) == (preemptive, unaware)


def test_a_second_contest_settles_only_the_stand_offs():
    first = Rolled({"a": by(10)}, {"tied": by(10), "beaten": by(5)})
    second = Rolled({"a": by(1)}, {"tied": FAILS, "beaten": by(50)})
    assert surprise(SYSTEMS["ffrpg"], [first, second]) == (True, ["tied", "beaten"])
    skipped = Rolled({"a": by(1)}, {"tied": None})
    assert surprise(SYSTEMS["ffrpg"], [first, skipped]) == (True, ["tied", "beaten"])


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
    assert "The foes’ ambush wins the first round" in text(me.get(hero.campaign.get_absolute_url()))
    assert "The foes’ ambush wins the first round." in story(the_gm, hero.campaign)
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


def again(the_gm, campaign):
    """The newest contest."""
    newest = campaign.requests.first().pk
    return act(the_gm, campaign.get_absolute_url(), "request", request=newest, how="again")


@pytest.fixture
def stood_off(hero_in, me, the_gm, load_dice):
    """Kessa and the goblin have both failed."""
    hero = hero_in("ffrpg")
    fight = Played(hero.campaign, foes())
    ambush(the_gm, fight, "party")
    load_dice(90)
    roll(me, hero, "stealth", quick="stealth")
    return fight


def test_a_stand_off_that_is_rolled_again_decides_the_ambush(stood_off, me, the_gm, load_dice):
    fight, campaign = stood_off, stood_off.campaign
    url = f"{campaign.get_absolute_url()}fight/"
    for dice in ((90,), (20, 90)):
        assert not fight["Goblin"].sheet.statuses
        assert "Its card can roll the stand-off again." in text(the_gm.get(url))
        again(the_gm, campaign)
        page = the_gm.get(url)
        assert "Waiting for Kessa to roll. Beginning now goes by the earlier rolls." in text(page)
        load_dice(*dice)
        roll(me, fight["Kessa"], "stealth", quick="stealth")
    assert list(fight["Goblin"].sheet.statuses) == ["Unaware"]
    assert "The party’s ambush wins the first round" in timeline(me, campaign)[-1]
    amend(the_gm, "void", fight["Kessa"].rolls.latest("pk"))
    assert not fight["Goblin"].sheet.statuses


@pytest.mark.parametrize("whose", [0, 1], ids=["ambusher", "victim"])
def test_a_second_contest_stands_when_a_first_roll_is_voided(
    stood_off, me, the_gm, load_dice, whose
):
    fight, campaign = stood_off, stood_off.campaign
    first = campaign.requests.get().asks.all()[whose]
    again(the_gm, campaign)
    load_dice(20, 90)
    roll(me, fight["Kessa"], "stealth", quick="stealth")
    amend(the_gm, "void", first.roll)
    assert list(fight["Goblin"].sheet.statuses) == ["Unaware"]


def test_a_first_roll_that_is_asked_for_again_is_waited_for_until_the_fight_begins(
    stood_off, me, the_gm, load_dice
):
    fight, campaign = stood_off, stood_off.campaign
    first, url = campaign.requests.get().asks.first(), campaign.get_absolute_url()
    again(the_gm, campaign)
    load_dice(20, 90)
    roll(me, fight["Kessa"], "stealth", quick="stealth")
    amend(the_gm, "void", first.roll)
    act(the_gm, url, "answer", ask=first.uuid, how="again")
    assert "Waiting for Kessa to roll. Beginning now starts" in text(the_gm.get(f"{url}fight/"))
    fight.next()
    assert not Ask.objects.filter(state__in=Ask.UNSETTLED).exists()


@pytest.fixture
def stalked(hero_in, the_gm, load_dice):
    """Ghost has passed and Oaf has failed, and Kessa has yet to roll."""
    hero = hero_in("ffrpg")
    ghost, oaf = foes("Ghost", skills={"stealth": 90}), foes("Oaf", skills={"stealth": 20})
    fight = Played(hero.campaign, ghost, oaf)
    load_dice(50, 90)
    ambush(the_gm, fight, "foes")
    return hero, fight


def test_a_victim_who_wins_the_second_contest_is_no_longer_unaware(stalked, me, the_gm):
    hero, fight = stalked
    roll(me, hero, "awareness", die=90)
    page = text(me.get(hero.campaign.get_absolute_url()))
    assert "Kessa loses to Ghost, and is in a stand-off with Oaf" in page
    assert "Kessa is taken by surprise" in page
    again(the_gm, hero.campaign)
    assert "At first: Kessa is taken by surprise" in text(me.get(hero.campaign.get_absolute_url()))
    assert list(fresh(hero).sheet.statuses) == ["Unaware"]
    roll(me, hero, "awareness", die=20)
    assert not fresh(hero).sheet.statuses
    fight.next()
    assert not fight.seen().preemptive


def test_a_victim_who_makes_no_roll_beats_nobody(stalked, the_gm):
    hero, _ = stalked
    url = hero.campaign.get_absolute_url()
    page = text(act(the_gm, url, "answer", ask=hero.asks.get().uuid, how="excuse"))
    assert ("Kessa loses to Ghost" in page, "beats Oaf" in page) == (True, False)
    assert "Kessa is taken by surprise" in page
    assert list(fresh(hero).sheet.statuses) == ["Unaware"]


@pytest.mark.parametrize(
    ("die", "summary", "preemptive"),
    [(90, "1 of 2 escapes surprise", True), (2, "Both escape surprise", False)],
)
def test_an_ambushs_card_counts_its_victims(
    hero_in, me, neighbour, the_gm, other_player, load_dice, die, summary, preemptive
):
    hero = hero_in("ffrpg")
    sharp = add_character(hero.campaign, other_player, BUILDS["ffrpg"], name="Sharp")
    fight = Played(hero.campaign, foes(skills={"stealth": 50}))
    load_dice(49)
    ambush(the_gm, fight, "foes")
    roll(neighbour, sharp, "awareness", die=1)
    roll(me, hero, "awareness", die=die)
    assert summary in text(me.get(hero.campaign.get_absolute_url()))
    fight.next()
    assert fight.seen().preemptive == preemptive


@pytest.fixture
def pair(hero_in, other_player):
    hero = hero_in("ffrpg")
    return hero, add_character(hero.campaign, other_player, BUILDS["ffrpg"], name="Absent")


def test_a_skipped_victim_leaves_the_others_their_stand_off(pair, me, the_gm, load_dice):
    hero, absent = pair
    fight, url = Played(hero.campaign, foes()), hero.campaign.get_absolute_url()
    load_dice(90)
    ambush(the_gm, fight, "foes")
    act(the_gm, url, "answer", ask=absent.asks.get().uuid, how="excuse")
    assert "Spotted" not in text(me.get(url))
    roll(me, hero, "awareness", die=90)
    assert "Absent wins" not in text(me.get(url))
    load_dice(1)
    again(the_gm, hero.campaign)
    roll(me, hero, "awareness", die=90)
    assert [list(fresh(each).sheet.statuses) for each in (hero, absent)] == [["Unaware"]] * 2
    assert "Both are taken by surprise" in text(me.get(url))


def test_a_skipped_victim_who_has_lost_is_not_said_to_escape_later(pair, me, the_gm, load_dice):
    hero, absent = pair
    fight = Played(hero.campaign, foes(count=2, skills={"stealth": 50}))
    url = hero.campaign.get_absolute_url()
    load_dice(50, 90)
    ambush(the_gm, fight, "foes")
    act(the_gm, url, "answer", ask=absent.asks.get().uuid, how="excuse")
    roll(me, hero, "awareness", die=90)
    again(the_gm, hero.campaign)
    roll(me, hero, "awareness", die=20)
    assert "Kessa escapes surprise" in text(me.get(url))
    assert list(fresh(absent).sheet.statuses) == ["Unaware"]


def test_a_skipped_victim_escapes_an_ambush_that_fails(pair, me, the_gm, load_dice):
    hero, absent = pair
    fight, url = Played(hero.campaign, foes()), hero.campaign.get_absolute_url()
    load_dice(90)
    ambush(the_gm, fight, "foes")
    act(the_gm, url, "answer", ask=absent.asks.get().uuid, how="excuse")
    roll(me, hero, "awareness", die=20)
    assert "Both escape surprise" in text(me.get(url))


def test_a_victim_keeps_a_stand_off_with_an_ambusher_whom_another_has_beaten(
    hero_in, me, neighbour, the_gm, other_player, load_dice
):
    hero = hero_in("ffrpg")
    sharp = add_character(hero.campaign, other_player, BUILDS["ffrpg"], name="Sharp")
    fight, url = Played(hero.campaign, foes()), hero.campaign.get_absolute_url()
    load_dice(90)
    ambush(the_gm, fight, "foes")
    roll(neighbour, sharp, "awareness", die=20)
    roll(me, hero, "awareness", die=90)
    page = text(the_gm.get(url))
    assert "1 of 2 escapes surprise, 1 in a stand-off" in page
    assert "Kessa is in a stand-off with Goblin" in page
    load_dice(1)
    again(the_gm, hero.campaign)
    assert [ask.name for ask in hero.campaign.requests.first().asks.all()] == ["Goblin", "Kessa"]
    roll(me, hero, "awareness", die=90)
    # One of two victims has won, which is not more than half.
    assert [list(fresh(each).sheet.statuses) for each in (hero, sharp)] == [["Unaware"], []]


@pytest.mark.parametrize("ends", [False, True])
def test_a_second_contest_is_cancelled_with_the_first(stood_off, the_gm, ends):
    again(the_gm, stood_off.campaign)
    stood_off.edit(end_fight) if ends else stood_off.next()
    assert not Ask.objects.filter(state__in=Ask.UNSETTLED).exists()


def test_an_ambush_is_not_rolled_again_once_the_fight_has_begun(stood_off, the_gm):
    stood_off.next()
    assert "Roll again" not in the_gm.get(stood_off.campaign.get_absolute_url()).text
    assert "is past" in text(again(the_gm, stood_off.campaign))
    assert stood_off.campaign.requests.count() == 1
