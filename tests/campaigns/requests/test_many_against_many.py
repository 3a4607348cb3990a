"""Contests with several on a side. Sir Bob and Nyx have Stealth 22 and Perception 36."""

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Ask, Request
from characters.models import Character, Roll
from characters.models.picture import Picture
from tests.builds import BUILDS
from tests.campaigns.requests.steps import answer, page_of, skip, start, steer, table
from tests.playing import add_character, amend, confirm, fields_of, roll, text

GUARDS = {"stranger_name": "Guard", "stranger_rating": 36, "strangers": 2}


def card(client):
    """The heading of the request's card, and each row's outcome by name."""
    listing = client.get(page_of().rsplit("/", 2)[0] + "/")
    found = BeautifulSoup(listing.text, "html.parser").select_one(".request")
    rows = (row for row in found.select("li") if row.select_one(".outcome"))
    outcomes = {r.select_one(".grow").text: r.select_one(".outcome").text.strip() for r in rows}
    return found.select_one("a").text, outcomes


@pytest.fixture
def sneak(me, neighbour, the_gm, bob, nyx, load_dice):
    """Sir Bob passes and Nyx fails. One guard then rolls 30, and the other 57."""

    def play(**fields):
        start(the_gm, bob, "contest", "stealth", actor=[bob.pk, nyx.pk], **GUARDS, **fields)
        load_dice(22, 23, 30, 57, 1)
        roll(me, bob, "stealth")
        assert Roll.objects.count() == 1
        roll(neighbour, nyx, "stealth")

    return play


def test_four_thieves_and_two_guards_roll_six_dice_for_one_summary(
    me, neighbour, the_gm, gm, bob, nyx, load_dice
):
    spy = add_character(bob.campaign, gm, BUILDS["boogey"], name="Spy", npc=True)
    load_dice(5, 40, 22, 23, 17, 57)
    thieves = {"actor": [bob.pk, nyx.pk, spy.pk], "actor_name": "Urchin", "actor_rating": 40}
    start(the_gm, bob, "contest", "stealth", **thieves, **GUARDS)
    roll(me, bob, "stealth")
    assert card(me) == ("Stealth against Perception", {})
    roll(neighbour, nyx, "stealth")
    # 17 + 20 misses 36 by one, and 17 − 20 meets it. 57 − 20 misses by one.
    unseen = dict.fromkeys(["Sir Bob", "Spy", "Urchin"], "Undetected")
    assert card(me) == ("3 of 4 slip past", unseen | {"Nyx": "Spotted"})
    page = text(me.get(page_of()))
    assert "Guard 1 notices Nyx" in page
    assert "Guard 2 notices nobody" in page
    assert "needed 36" not in page
    assert "needed 40" not in page
    assert "rolled 17, Stealth passed +20 → 37" in text(the_gm.get(page_of()))
    assert "Spotted by Guard 1" in text(neighbour.get(nyx.rolls.get().get_absolute_url()))
    assert Roll.objects.count() == 6


@pytest.mark.parametrize(
    ("die", "summary"),
    [
        (16, "Both are spotted"),
        (17, "1 of 2 slips past"),
        (56, "1 of 2 slips past"),
        (57, "Both slip past"),
    ],
)
def test_a_player_watches_several_with_one_die(me, the_gm, bob, load_dice, die, summary):
    load_dice(50, 51)
    thieves = {"actor": [], "actor_rating": 50, "actor_count": 2}
    start(the_gm, bob, "contest", "stealth", resisters=bob.pk, **thieves)
    roll(me, bob, "perception", die=die)
    assert card(me)[0] == summary


def test_in_ffrpg_each_must_outdo_every_kind_of_guard(me, the_gm, hero_in, load_dice):
    hero = hero_in("ffrpg")
    sides = {"actor_name": "Rat", "actor_rating": 60, "actor_count": 2, "secrecy": "open"}
    sides |= {"stranger_name": "Guard", "stranger_rating": 30}
    sides |= {"stranger_name_2": "Captain", "stranger_rating_2": 70}
    # Margins of 41 and 40, Kessa's Critical by 34, and then 19 and 40.
    load_dice(19, 20, 10, 11, 30)
    start(the_gm, hero, "contest", "stealth", **sides)
    roll(me, hero, "stealth")
    outcomes = {"Kessa": "Undetected", "Rat 1": "Undetected", "Rat 2": "Stand-off"}
    assert card(me) == ("2 of 3 slip past, 1 in a stand-off", outcomes)
    page = text(me.get(page_of()))
    assert "Captain loses to Kessa and Rat 1, and is in a stand-off with Rat 2" in page


def test_nobody_has_won_until_every_opponent_has_rolled(me, neighbour, the_gm, bob, nyx, load_dice):
    load_dice(99)
    start(the_gm, bob, "contest", "athletics", resisters=nyx.pk, stranger_rating=30)
    roll(me, bob, "athletics", die=20)
    assert card(me)[1] == {}
    roll(neighbour, nyx, "athletics", die=21)
    assert card(me) == ("Sir Bob wins", {"Sir Bob": "Wins"})


def test_the_odds_are_given_for_each_and_for_all(the_gm, bob, nyx):
    fields = {"actor": [bob.pk, nyx.pk], "preview": "1"}
    page = text(start(the_gm, bob, "contest", "stealth", **fields, **GUARDS))
    # 0.22 × 0.84² + 0.78 × 0.44², and for both 0.22² in place of 0.22.
    assert page.count("30.6%") == 2
    assert page.count("47.2%") == 2
    assert "Both slip past 21.8%" in page


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"actor": []}, "Choose who acts"),
        ({"actor_name": "Rat"}, "Type their rating"),
        ({"actor_rating": 5, "actor_count": 30}, "At most 30"),
    ],
)
def test_a_side_that_cannot_be_is_refused(the_gm, bob, fields, refusal):
    for button in ({"preview": "1"}, {}):
        assert refusal in text(start(the_gm, bob, "contest", "stealth", **GUARDS | fields | button))
    assert not Request.objects.exists()


def test_nobody_is_on_both_sides(the_gm, bob, nyx):
    page = start(the_gm, bob, "contest", "stealth", actor=[bob.pk, nyx.pk], resisters=nyx.pk)
    assert "Nyx cannot be on both sides" in text(page)


def test_the_largest_contest_runs_its_course(the_gm, bob):
    crowd = {"actor": [], "actor_rating": 50, "actor_count": 30, **GUARDS, "strangers": 30}
    start(the_gm, bob, "contest", "stealth", **crowd)
    assert Roll.objects.count() == 60
    assert not Request.objects.get().open


def test_those_ticked_beside_the_odds_act(the_gm, bob, nyx):
    url = f"{bob.campaign.get_absolute_url()}odds/?skill=stealth"
    form = the_gm.post(url, fields_of(the_gm.get(url)) | {"instead": "contest"}, follow=True)
    assert set(fields_of(form)["actor"]) == {str(bob.pk), str(nyx.pk)}


def test_one_thief_is_voided_and_asked_again_while_the_rest_stands(
    me, neighbour, the_gm, nyx, sneak
):
    sneak()
    amend(the_gm, "void", nyx.rolls.get())
    assert card(me) == ("Sir Bob slips past", {"Sir Bob": "Undetected"})
    answer(the_gm, nyx.asks.get(), "again")
    assert card(me)[1] == {"Sir Bob": "Undetected"}
    roll(neighbour, nyx, "stealth", die=99)
    assert card(me) == ("1 of 2 slips past", {"Sir Bob": "Undetected", "Nyx": "Spotted"})
    assert Roll.objects.count() == 5


def test_a_rejudged_thief_changes_only_their_own_pairs(me, the_gm, bob, nyx, sneak):
    sneak()
    amend(the_gm, "rejudge", nyx.rolls.get(), task="easy")
    assert card(me)[0] == "Both slip past"
    amend(the_gm, "rejudge", bob.rolls.get(), task="difficult")
    assert card(me)[1] == {"Sir Bob": "Spotted", "Nyx": "Undetected"}


def test_a_guard_is_rejudged_voided_and_rolled_again_against_all(me, the_gm, sneak):
    sneak()
    guard = Ask.objects.get(name="Guard 1")
    amend(the_gm, "rejudge", guard.roll, task="easy")
    assert card(me)[0] == "Both are spotted"
    amend(the_gm, "void", guard.roll)
    assert card(me)[0] == "Both slip past"
    answer(the_gm, guard, "again")
    assert card(me)[0] == "Both are spotted"


def test_skipping_a_thief_lets_the_guards_roll(me, the_gm, bob, nyx, load_dice):
    start(the_gm, bob, "contest", "stealth", actor=[bob.pk, nyx.pk], **GUARDS)
    load_dice(17)
    roll(me, bob, "stealth", die=22)
    assert skip(the_gm, nyx).status_code == 200
    assert card(me) == ("Sir Bob slips past", {"Sir Bob": "Undetected"})


def test_the_contest_is_cancelled_only_with_its_last_actor(me, the_gm, bob, nyx):
    start(the_gm, bob, "contest", "stealth", actor=[bob.pk, nyx.pk], **GUARDS)
    roll(me, bob, "stealth")
    amend(the_gm, "void")
    assert Request.objects.get().open
    confirm(the_gm, skip(the_gm, nyx))
    assert Request.objects.get().cancelled
    assert Roll.objects.count() == 1


def test_a_cancelled_contest_has_no_winner(me, the_gm, bob, nyx, load_dice):
    load_dice(99)
    start(the_gm, bob, "contest", "stealth", resisters=nyx.pk, **GUARDS)
    roll(me, bob, "stealth", die=1)
    steer(the_gm, "cancel")
    assert card(me) == ("Stealth against Perception", {})


def test_a_blind_contest_has_a_summary_only_for_the_gm_until_it_is_revealed(me, the_gm, bob, sneak):
    sneak(secrecy="blind")
    assert card(the_gm)[0] == "1 of 2 slips past"
    assert card(me) == ("Stealth", {})
    assert "Nyx" not in text(me.get(page_of()))
    steer(the_gm, "reveal")
    assert card(me) == card(the_gm)


def test_a_guards_roll_is_not_revealed_while_a_secret_one_may_change_it(the_gm, bob, nyx, sneak):
    sneak(secrecy="blind")
    amend(the_gm, "release", bob.rolls.get(), how="reveal")
    amend(the_gm, "void", nyx.rolls.get())
    answer(the_gm, nyx.asks.get(), "again")
    guard = Ask.objects.get(name="Guard 1").roll
    assert "give another away" in text(amend(the_gm, "release", guard, how="reveal"))


def test_a_revealed_thief_is_not_asked_again_in_secret(the_gm, bob, sneak):
    sneak(secrecy="blind")
    amend(the_gm, "release", bob.rolls.get(), how="reveal")
    amend(the_gm, "void", bob.rolls.get())
    assert answer(the_gm, bob.asks.get(), "again").status_code == 422
    steer(the_gm, "reveal")
    answer(the_gm, bob.asks.get(), "again")
    assert bob.asks.get().state == "open"


def test_a_card_shows_an_npcs_portrait_to_gms_alone(me, the_gm, gm, bob):
    spy = add_character(bob.campaign, gm, BUILDS["boogey"], name="Spy", npc=True)
    for each in (bob, spy):
        Character.objects.filter(pk=each.pk).update(portrait=Picture.objects.create(webp=b""))
    start(the_gm, bob, "contest", "stealth", resisters=spy.pk)
    for client, shown in ((me, 1), (the_gm, 2)):
        page = BeautifulSoup(client.get(page_of()).text, "html.parser")
        assert len(page.select(".request img")) == shown
    assert str(spy.pk) not in me.get(page_of()).text
    assert "Spy" in table(me, bob)


def test_a_card_makes_no_query_for_each_row(the_gm, gm, bob):
    counts = []
    for many in (1, 4):
        build = BUILDS["boogey"]
        spies = [add_character(bob.campaign, gm, build, npc=True).pk for _ in range(many)]
        start(the_gm, bob, "contest", "stealth", actor=spies, **GUARDS)
        with CaptureQueriesContext(connection) as queries:
            the_gm.get(f"{bob.campaign.get_absolute_url()}requests/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_roll_that_nobody_asked_for_looks_for_no_request(me, bob):
    with CaptureQueriesContext(connection) as queries:
        assert "Success" in text(roll(me, bob, "athletics", die=1))
    assert not [each for each in queries if each["sql"].startswith('SELECT "campaigns_request"')]


def test_a_gm_can_apply_a_held_effect_from_the_card(me, the_gm, hero_in):
    hero = hero_in("frogg")
    start(the_gm, hero, "contest", "perform", stranger_rating=1, secrecy="blind")
    roll(the_gm, hero, "perform", die=1)
    table_page = the_gm.get(hero.campaign.get_absolute_url()).text
    assert BeautifulSoup(table_page, "html.parser").select(".request [value=apply]")
    assert 'value="apply"' not in me.get(page_of()).text


def test_no_id_repeats_when_the_table_shows_a_contest_twice(the_gm, bob, nyx):
    start(the_gm, bob, "contest", "stealth", actor=[bob.pk, nyx.pk], **GUARDS)
    page = BeautifulSoup(the_gm.get(bob.campaign.get_absolute_url()).text, "html.parser")
    ids = [each["id"] for each in page.select(".request [id]")]
    assert len(page.select(".request")) == 2
    assert len(ids) == len(set(ids))
