"""FFRPG's contests that end undecided, and rolling them again."""

import pytest

from campaigns.models import Request
from characters.models import Roll
from tests.builds import BUILDS
from tests.campaigns.requests.steps import start
from tests.playing import act, add_character, last_roll, preview, roll, text
from tests.two_worlds import assert_alike

GUARD = {"stranger_name": "Guard", "stranger_rating": 30, "secrecy": "open"}


def listing(client, hero):
    return client.get(f"{hero.campaign.get_absolute_url()}requests/")


def summaries(client, hero):
    """Oldest first."""
    return [call.summary for call in listing(client, hero).context["requests"]][::-1]


def again(client, hero):
    first = Request.objects.earliest("created_at")
    return act(client, hero.campaign.get_absolute_url(), "request", request=first.pk, how="again")


def test_example_4_both_fail_and_roll_again_at_the_same_cos(
    me, neighbour, the_gm, hero_in, other_player
):
    thief = hero_in("ffrpg-3e", skills={"Stealth": 20})
    watch = add_character(
        thief.campaign, other_player, BUILDS["ffrpg-3e"], name="Watch", skills={"Awareness": 40}
    )
    start(the_gm, thief, "contest", "stealth", resisters=watch.pk, task="easy", secrecy="open")
    roll(me, thief, "stealth", die=61)
    roll(neighbour, watch, "awareness", die=32, bonus=-20)
    assert summaries(me, thief) == ["Stand-off"]
    assert 'value="again"' in listing(the_gm, thief).text
    assert 'value="again"' not in listing(me, thief).text
    assert again(me, thief).status_code == 403
    again(the_gm, thief)
    again(the_gm, thief)
    roll(me, thief, "stealth", die=38)
    roll(neighbour, watch, "awareness", die=40)
    assert [made.verdict.margin for made in Roll.objects.order_by("pk")] == [-1, -12, 22, -20]
    assert summaries(me, thief) == ["Stand-off", "Dario slips past"]
    assert 'value="again"' not in listing(the_gm, thief).text


def test_only_those_in_the_stand_off_roll_again(me, the_gm, hero_in, load_dice):
    hero = hero_in("ffrpg")
    rats = {"actor_name": "Rat", "actor_rating": 60, "actor_count": 2}
    captain = {"stranger_name_2": "Captain", "stranger_rating_2": 70}
    # Margins of 41 and 40, Kessa's failure, and then 19 and 40.
    load_dice(19, 20, 80, 11, 30, 15, 90)
    start(the_gm, hero, "contest", "stealth", **rats, **GUARD, **captain)
    roll(me, hero, "stealth")
    again(the_gm, hero)
    assert [ask.name for ask in Request.objects.first().asks.all()] == ["Rat 2", "Captain"]
    assert summaries(me, hero) == ["1 of 3 slips past, 1 in a stand-off", "Rat 2 slips past"]


def test_a_contest_that_was_won_or_lost_cannot_be_rolled_again(me, the_gm, hero_in, load_dice):
    hero = hero_in("ffrpg")
    load_dice(80, 20)
    start(the_gm, hero, "contest", "stealth", **GUARD)
    roll(me, hero, "stealth")
    again(the_gm, hero)
    assert summaries(me, hero) == ["Kessa is spotted"]


def test_a_contest_from_before_stand_offs_keeps_its_verdict(me, the_gm, hero_in, load_dice):
    hero = hero_in("ffrpg")
    load_dice(80)
    start(the_gm, hero, "contest", "stealth", **GUARD)
    roll(me, hero, "stealth")
    assert summaries(me, hero) == ["Stand-off"]
    # The migration gives every earlier request the default.
    Request.objects.update(stand_offs=Request._meta.get_field("stand_offs").default)
    assert summaries(me, hero) == ["Kessa is spotted"]


@pytest.mark.parametrize(("secrecy", "odds"), [("open", "94%"), ("private", "100%")])
def test_a_certain_check_can_botch_in_a_contest_which_a_secret_one_does_not_show(
    me, the_gm, hero_in, load_dice, secrecy, odds
):
    hero = hero_in("ffrpg-3e")
    load_dice(97, 20)
    start(the_gm, hero, "contest", "stealth", task="elementary", **GUARD | {"secrecy": secrecy})
    assert odds in text(preview(me, hero, "stealth"))
    roll(me, hero, "stealth")
    assert hero.rolls.get().verdict.outcome.passed is (secrecy == "private")
    assert last_roll().verdict.outcome.passed
    assert summaries(the_gm, hero) == ["Dario is spotted"]


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["ffrpg"], indirect=True)
def test_a_blind_stand_off_looks_like_a_win_until_the_gm_acts(stage, load_dice):
    seen = []

    def play(world, *dice):
        load_dice(*dice)
        world.start("contest", "stealth", **GUARD | {"secrecy": "blind"})
        world.do(world.me, roll, world.hero, "stealth")
        seen.extend(summaries(world.gm, world.hero))

    assert_alike(stage, ["me"], lambda w: play(w, 90, 90), lambda w: play(w, 15, 90))
    assert seen == ["Stand-off", "Kessa slips past"]
