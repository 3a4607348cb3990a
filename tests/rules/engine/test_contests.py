"""Who wins an opposed check, and how often."""

from fractions import Fraction
from itertools import product

import pytest

from rules.engine.contests import (
    actor_wins,
    carry_over,
    chance_that_all_win,
    chance_to_win,
    stranger_check,
    with_modifiers,
)
from rules.engine.odds import Outcome
from rules.engine.resolve import target_of
from rules.engine.systems import SYSTEMS
from rules.engine.wording import percent
from tests.builds import scene_of
from tests.rules.engine.trying import check, faces

CRITICAL, SUCCESS, FAILURE, BOTCH, _ = Outcome
BOB, KESSA = scene_of("boogey"), scene_of("ffrpg")


def test_stealth_22_is_noticed_by_perception_36_47_point_2_percent_of_the_time():
    unseen = chance_to_win(check(BOB, "stealth"), check(BOB, "perception"), carried=20)
    assert 1 - unseen == Fraction(472, 1000)
    assert percent(1 - unseen) == "47.2%"


@pytest.mark.parametrize(("outcome", "passing"), [(SUCCESS, 16), (FAILURE, 56)])
def test_the_first_check_moves_the_watchers_die(outcome, passing):
    assert faces(check(BOB, "perception", given=(carry_over(20, "Stealth", outcome),))) == passing


@pytest.mark.parametrize(
    ("system", "actor", "resister", "wins"),
    [
        ("boogey", (SUCCESS, 0), (FAILURE, -1), True),
        ("boogey", (SUCCESS, 6), (SUCCESS, 5), True),
        ("boogey", (SUCCESS, 5), (SUCCESS, 5), False),
        ("zodiac-d12", (FAILURE, -1), (FAILURE, -9), False),
        ("ffrpg", (CRITICAL, 1), (SUCCESS, 60), True),
        ("ffrpg", (SUCCESS, 60), (CRITICAL, 1), False),
        ("ffrpg", (SUCCESS, -20), (FAILURE, -1), True),
        ("ffrpg", (CRITICAL, 9), (CRITICAL, 8), True),
        ("ffrpg", (SUCCESS, 9), (SUCCESS, 9), False),
        ("ffrpg", (FAILURE, -1), (BOTCH, -50), False),
        ("ffrpg", (SUCCESS, 0), None, True),
        ("ffrpg", (FAILURE, -1), None, False),
    ],
)
def test_the_actor_needs_a_pass_and_a_tie_goes_to_the_resister(system, actor, resister, wins):
    assert actor_wins(SYSTEMS[system], actor, resister, carried=False) is wins


def test_an_even_d12_contest_is_won_by_45_pairs_of_faces():
    scene = scene_of("zodiac-d12")
    stranger = stranger_check(scene.book, scene.settings, "swim", 0)
    # Only 8 to 12 pass, and each beats every lower face.
    assert chance_to_win(check(scene, "swim"), stranger) == Fraction(7 + 8 + 9 + 10 + 11, 144)


def test_an_unopposed_actor_wins_as_often_as_it_passes():
    assert chance_to_win(check(KESSA, "stealth"), None) == Fraction(44, 100)


@pytest.mark.parametrize(
    ("skill", "resists"), [("awareness", True), ("intimidation", False), ("negotiation", True)]
)
def test_only_some_missing_skills_resist(skill, resists):
    assert SYSTEMS["ffrpg"].resists(KESSA.book, KESSA.sheet, skill) is resists


@pytest.mark.parametrize("carried", [0, 2, -2])
@pytest.mark.parametrize("resisting", [(3, 3), (1, 6), (5, None)])
def test_the_odds_of_two_against_two_are_those_of_trying_every_roll(carried, resisting):
    scene, system = scene_of("zodiac-d12"), SYSTEMS["zodiac-d12"]
    actors, resisters = (
        [level and stranger_check(scene.book, scene.settings, "swim", level) for level in side]
        for side in ((2, 5), resisting)
    )

    def result(check, die):
        return target_of(check).outcome(die), target_of(check).margin(die)

    def wins(actor, ours, resister, theirs):
        own = result(actor, ours)
        moved = resister and with_modifiers(resister, (), [carry_over(carried, "Swim", own[0])])
        return actor_wins(system, own, moved and result(moved, theirs), carried=bool(carried))

    dice, pairs = range(1, 13), list(product((0, 1), repeat=2))
    won = {
        (a, r, ours, theirs)
        for (a, r), ours, theirs in product(pairs, dice, dice)
        if wins(actors[a], ours, resisters[r], theirs)
    }
    ways = sum(
        all((a, r, cast[a], cast[2 + r]) in won for a, r in pairs)
        for cast in product(dice, repeat=4)
    )
    assert chance_that_all_win(actors, resisters, carried) == Fraction(ways, 12**4)
