"""Contests and groupwork."""

import re

import pytest

from campaigns.models import Request
from characters.models import Roll
from tests.builds import BUILDS
from tests.campaigns.requests.steps import page_of, skip, start, steer, table
from tests.playing import (
    act,
    add_character,
    amend,
    check_url,
    confirm,
    fields_of,
    last_roll,
    pass_days,
    poll,
    roll,
    text,
)


def test_stealth_22_against_perception_36_is_noticed_47_2_percent_of_the_time(the_gm, bob, nyx):
    page = start(the_gm, bob, "contest", "stealth", resisters=nyx.pk, preview="1")
    assert "47.2% chance of being noticed by Nyx" in text(page)
    assert not Request.objects.exists()


@pytest.mark.parametrize(
    ("stealth", "working", "verdict"),
    [
        (22, "Stealth passed +20 → 50", "Nyx does not notice"),
        (23, "Stealth failed −20 → 10", "Nyx notices"),
    ],
)
def test_the_carry_over_applies_itself(me, neighbour, the_gm, bob, nyx, stealth, working, verdict):
    start(the_gm, bob, "contest", "stealth", resisters=nyx.pk)
    assert "Nyx · Waits for an earlier roll" in table(me, bob)
    roll(me, bob, "stealth", die=stealth)
    assert working in text(roll(neighbour, nyx, "perception", die=30))
    assert verdict in table(me, bob)
    for made in Roll.objects.all():
        assert verdict in text(me.get(made.get_absolute_url()))


def test_three_guards_get_three_dice_and_three_verdicts(me, the_gm, bob, load_dice):
    guards = {"stranger_name": "Guard", "stranger_rating": 36, "strangers": 3}
    start(the_gm, bob, "contest", "stealth", **guards)
    load_dice(50, 16, 17, 90)
    roll(me, bob, "stealth", die=5)
    page = table(me, bob)
    assert "Guard 1 notices" in page
    assert "Guard 2 does not notice" in page
    assert "Guard 3 does not notice" in page
    assert "needed 36" not in page + text(me.get(page_of()))
    assert not Request.objects.get().open


def test_an_npc_sheet_acts_at_once_and_keeps_its_rating_to_the_gms(me, the_gm, gm, bob, load_dice):
    load_dice(10)
    spy = add_character(bob.campaign, gm, BUILDS["boogey"], name="Spy", npc=True)
    start(the_gm, bob, "contest", "speechcraft", actor=spy.pk, resisters=bob.pk)
    assert "Speechcraft passed +20" in text(roll(me, bob, "insight", die=16))
    assert "Sir Bob notices" in table(me, bob)
    assert "needed 21" not in table(me, bob) + text(me.get(page_of()))
    assert "needed 21" in text(the_gm.get(page_of()))


@pytest.mark.parametrize(
    ("ours", "theirs", "winner"), [(20, 21, "Sir Bob"), (20, 20, "Nyx"), (48, 99, "Nyx")]
)
def test_otherwise_the_actor_needs_a_pass_and_the_better_margin(
    me, neighbour, the_gm, bob, nyx, ours, theirs, winner
):
    start(the_gm, bob, "contest", "athletics", resisters=nyx.pk)
    roll(neighbour, nyx, "athletics", die=theirs)
    assert "wins" not in table(me, bob)
    roll(me, bob, "athletics", die=ours)
    assert f"{winner} wins" in table(me, bob)


def test_a_target_without_intimidation_gets_no_roll(me, the_gm, other_player, hero_in):
    hero = hero_in("ffrpg")
    mark = add_character(hero.campaign, other_player, BUILDS["ffrpg"], name="Mark")
    start(the_gm, hero, "contest", "intimidation", resisters=mark.pk)
    roll(me, hero, "intimidation", die=12)
    assert "Mark · Does not roll → Kessa wins" in table(me, hero)


def test_a_carry_over_from_a_secret_roll_makes_the_next_blind(me, neighbour, the_gm, bob, nyx):
    start(the_gm, bob, "contest", "stealth", resisters=nyx.pk, secrecy="private")
    assert "Success" in text(roll(me, bob, "stealth", die=1))
    assert "Stealth passed" not in text(neighbour.get(check_url(nyx, "perception")))
    assert "Rolled in secret" in text(roll(neighbour, nyx, "perception"))
    assert "would give another away" in text(amend(the_gm, "release", how="reveal"))
    assert last_roll().secrecy == "blind"
    steer(the_gm, "reveal")
    assert "notice" in table(neighbour, nyx)


def test_groupwork_proposes_the_best_leader_and_adds_the_gms_bonus(
    neighbour, the_gm, other_player, hero_in
):
    hero = hero_in("ffrpg")
    scout = add_character(
        hero.campaign, other_player, BUILDS["ffrpg"], name="Scout", skills={"Awareness": 50}
    )
    start(the_gm, hero, "groupwork", "awareness", bonus="20")
    assert "needed 70 or less" in text(roll(neighbour, scout, "awareness"))
    assert Roll.objects.count() == 1


def test_helpers_may_roll_before_the_gm_picks_the_bonus(
    me, neighbour, the_gm, other_player, hero_in
):
    hero = hero_in("ffrpg")
    helper = add_character(hero.campaign, other_player, BUILDS["ffrpg"], name="Helper")
    fields = {"leader": hero.pk, "helpers": helper.pk, "bonus": "", "helper_skill": "awareness"}
    start(the_gm, hero, "groupwork", "lockpicking", **fields)
    roll(neighbour, helper, "awareness", die=20)
    assert "Waits for the GM to pick the bonus" in table(me, hero)
    steer(the_gm, "30")
    assert "request. Extraordinary help: +30." in text(me.get(check_url(hero, "lockpicking")))
    assert "Extraordinary help +30" in text(roll(me, hero, "lockpicking"))
    assert not Request.objects.get().open


def test_crafting_allows_no_groupwork(the_gm, hero_in):
    hero = hero_in("ffrpg", job="Engineer")
    assert "allows no groupwork" in text(
        start(the_gm, hero, "groupwork", "crafting", leader=hero.pk)
    )


def test_a_rejudged_actor_changes_the_carry_over_still_to_come(me, neighbour, the_gm, bob, nyx):
    start(the_gm, bob, "contest", "stealth", resisters=nyx.pk)
    roll(me, bob, "stealth", die=30)
    amend(the_gm, "rejudge", task="easy")
    assert "Stealth passed +20" in text(roll(neighbour, nyx, "perception"))


def test_voiding_the_actors_roll_calls_the_contest_off(me, neighbour, the_gm, bob, nyx):
    start(the_gm, bob, "contest", "stealth", resisters=nyx.pk)
    roll(me, bob, "stealth")
    amend(the_gm, "void")
    assert not nyx.campaign.open_asks(nyx.pk)
    assert "Cancelled" in table(neighbour, nyx)


def test_a_rejudged_actor_rejudges_those_who_have_rolled(me, the_gm, bob, load_dice):
    load_dice(32)
    start(the_gm, bob, "contest", "stealth", stranger_name="Guard", stranger_rating=36)
    roll(me, bob, "stealth", die=30)
    assert "Guard notices" in table(me, bob)
    amend(the_gm, "rejudge", bob.rolls.get(), task="easy")
    assert "Guard does not notice" in table(me, bob)
    assert "rolled 32, Stealth passed +20 → 52" in text(the_gm.get(page_of()))


def test_a_secret_contest_shows_a_player_only_their_own_roll(me, the_gm, bob):
    assassin = {"actor": [], "actor_name": "Assassin", "actor_rating": 60}
    start(the_gm, bob, "contest", "stealth", resisters=bob.pk, secrecy="blind", **assassin)
    pages = [table(me, bob)]
    roll(me, bob, "perception")
    request = f"{bob.campaign.get_absolute_url()}requests/{Request.objects.get().pk}/"
    pages += [text(me.get(url)) for url in (request, last_roll().get_absolute_url())]
    for page in (*pages, table(me, bob)):
        assert "Perception" in page
        assert not re.search("Assassin|Stealth|Contest", page)


def test_a_watcher_hears_nothing_of_a_secret_contest_until_it_is_their_turn(
    neighbour, the_gm, bob, nyx
):
    page = neighbour.get(bob.campaign.get_absolute_url())
    start(the_gm, bob, "contest", "stealth", resisters=nyx.pk, secrecy="private")
    assert poll(neighbour, page).status_code == 204
    assert "Perception" not in table(neighbour, nyx)


def test_an_npc_resists_only_once_the_actor_has_rolled(me, the_gm, bob):
    start(the_gm, bob, "contest", "athletics", stranger_rating=30)
    assert not Roll.objects.exists()
    roll(me, bob, "athletics")
    assert "wins" in table(me, bob)


def test_an_open_page_hears_of_a_new_winner(me, the_gm, bob, load_dice):
    load_dice(30)
    start(the_gm, bob, "contest", "athletics", stranger_name="Ogre", stranger_rating=60)
    roll(me, bob, "athletics", die=27)
    page = me.get(bob.campaign.get_absolute_url())
    amend(the_gm, "rejudge", task="difficult")
    assert "Sir Bob wins" in text(poll(me, page))


def test_a_revealed_contest_is_asked_again_openly_unless_its_actor_is_void(me, the_gm, bob):
    start(the_gm, bob, "contest", "stealth", stranger_rating=36, secrecy="blind")
    roll(me, bob, "stealth")
    steer(the_gm, "reveal")
    again = (bob.campaign.get_absolute_url(), "answer")
    guard = Request.objects.get().asks.last().uuid
    amend(the_gm, "void")
    act(the_gm, *again, ask=guard, how="again")
    assert (last_roll().secrecy, last_roll().voided) == ("open", False)
    amend(the_gm, "void")
    amend(the_gm, "void", bob.rolls.get())
    assert "cannot be asked for again" in text(act(the_gm, *again, ask=guard, how="again"))


@pytest.mark.parametrize(
    ("kind", "fields"), [("contest", {"stranger_rating": 30}), ("groupwork", {})]
)
def test_skipping_the_main_roll_asks_before_it_cancels_everything(the_gm, hero_in, kind, fields):
    hero = hero_in("ffrpg")
    start(the_gm, hero, kind, "awareness", **fields)
    warning = skip(the_gm, hero)
    assert Request.objects.get().open
    assert "Cancelled" in text(confirm(the_gm, warning))
    assert Request.objects.get().cancelled


def test_a_bonus_for_cancelled_groupwork_is_refused_as_that(the_gm, other_player, hero_in):
    hero = hero_in("ffrpg")
    add_character(hero.campaign, other_player, BUILDS["ffrpg"], name="Helper")
    start(the_gm, hero, "groupwork", "awareness", bonus="")
    steer(the_gm, "cancel")
    assert "has been cancelled" in text(steer(the_gm, "10"))


@pytest.mark.parametrize("kind", ["contest", "groupwork"])
@pytest.mark.parametrize(("chosen", "carried"), [("private", "private"), ("unseen", "blind")])
def test_the_secrecy_and_reason_carry_over_from_the_odds(the_gm, hero_in, kind, chosen, carried):
    url = f"{hero_in('ffrpg').campaign.get_absolute_url()}odds/?skill=awareness"
    typed = {"secrecy": chosen, "hidden": "on", "reason": "Rats & bats", "instead": kind}
    form = fields_of(the_gm.post(url, fields_of(the_gm.get(url)) | typed, follow=True))
    assert [form[name] for name in ("do", "secrecy", "hidden", "reason")] == [
        [kind],
        [carried],
        ["on"],
        ["Rats & bats"],
    ]
    assert not Request.objects.exists()


def test_a_contests_difficulty_can_be_hidden(me, the_gm, bob, nyx):
    start(the_gm, bob, "contest", "athletics", resisters=nyx.pk, task="easy", hidden="on")
    roll(me, bob, "athletics")
    assert "Easy" not in table(me, bob) + text(me.get(last_roll().get_absolute_url()))
    assert "Easy" in table(the_gm, bob)


def test_a_secret_contest_revealed_roll_by_roll_ends_with_its_verdict(
    me, neighbour, the_gm, bob, load_dice
):
    load_dice(5, 90)
    guard = {"stranger_name": "Guard", "stranger_rating": 36}
    start(the_gm, bob, "contest", "stealth", secrecy="blind", **guard)
    roll(me, bob, "stealth")
    amend(the_gm, "release", bob.rolls.get(), how="reveal")
    assert "Guard" not in table(neighbour, bob)
    assert "Reveal all" in table(the_gm, bob)
    amend(the_gm, "release", how="reveal")
    assert "Guard does not notice" in table(neighbour, bob)
    assert "Reveal all" not in table(the_gm, bob)


def test_someone_who_never_rolled_stays_secret_until_reveal_all(me, the_gm, bob, nyx, load_dice):
    load_dice(5)
    start(the_gm, bob, "contest", "stealth", secrecy="blind", resisters=nyx.pk)
    roll(me, bob, "stealth")
    skip(the_gm, nyx)
    amend(the_gm, "release", how="reveal")
    assert "Perception" not in table(me, bob)
    assert "Reveal all" in table(the_gm, bob)
    steer(the_gm, "reveal")
    assert "Sir Bob wins" in table(me, bob)


@pytest.mark.parametrize("side", ["acts", "resists"])
def test_a_contest_needs_a_try_left_on_each_side(me, the_gm, hero_in, side):
    hero = hero_in("frogg")
    sides = {
        "acts": {"stranger_rating": 30},
        "resists": {"actor": [], "actor_rating": 30, "resisters": hero.pk},
    }[side]
    for _ in range(2):
        roll(me, hero, "perform")
    for button in ({"preview": "1"}, {}):
        assert "No tries left" in text(start(the_gm, hero, "contest", "perform", **sides, **button))
    assert not Request.objects.exists()
    pass_days(the_gm, hero.campaign)
    start(the_gm, hero, "contest", "perform", **sides)
    assert Request.objects.get().open


@pytest.mark.parametrize(
    ("system", "highest"), [("zodiac-d12", 8), ("boogey", 99), ("frogg", 99), ("ffrpg", 100)]
)
def test_someone_with_no_sheet_is_rated_within_the_systems_range(the_gm, hero_in, system, highest):
    hero = hero_in(system)
    for actor, resister in ((highest + 1, highest), (highest, highest + 1), (highest, highest)):
        assert not Request.objects.exists()
        sides = {"actor": [], "actor_rating": actor, "stranger_rating": resister}
        start(the_gm, hero, "contest", "acrobatics", **sides)
    assert Roll.objects.count() == 2


@pytest.mark.parametrize(("dice", "winner"), [((11, 9), "Odile"), ((9, 11), "Thug")])
def test_only_the_pass_that_wins_says_what_it_brings(
    me, the_gm, gm, hero_in, load_dice, dice, winner
):
    hero = hero_in("zodiac-d12", skills={"Disarm": 3})
    build = BUILDS["zodiac-d12"] | {"name": "Thug", "skills": {"Disarm": 3}}
    thug = add_character(hero.campaign, gm, build, npc=True)
    start(the_gm, hero, "contest", "disarm", resisters=thug.pk)
    load_dice(*dice)
    roll(me, hero, "disarm")
    assert [each.verdict.outcome.passed for each in Roll.objects.all()] == [True, True]
    promise = "loses the weapon"
    for each in Roll.objects.all():
        assert (promise in the_gm.get(each.get_absolute_url()).text) == (each.name == winner)
    for page in (page_of(), hero.campaign.get_absolute_url()):
        assert text(the_gm.get(page)).count(promise) == 1
