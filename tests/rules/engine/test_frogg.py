"""Frogg's growth, level rolls, Alchemy and Perform, against the book's numbers."""

from dataclasses import replace

import pytest

from rules.engine.errors import Refused
from rules.engine.resolve import afford, judge, revise
from rules.engine.skill_lines import ratings
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Term
from tests.builds import BUILDS, scene_of
from tests.rules.engine.trying import after, check, faces, having, problems

# Athletics 47, Alchemy 46, Perform 47 and Arcana 51, at level 1 with SPR 10.
FROGG = having(scene_of("frogg"), gil=1000)


def grown(scene, skill, die, use="", **more):
    sheet = after(scene, check(scene, skill, use, **more), die)
    return sheet.growth.get(skill, 0) - scene.sheet.growth.get(skill, 0)


def test_there_is_a_fourth_secondary_and_no_fifth():
    assert problems(FROGG) == []
    [problem] = problems(scene_of("frogg", secondary=[*BUILDS["frogg"]["secondary"], "Stealth"]))
    assert "5 used, but only 4" in problem


def test_alchemy_and_perform_are_primary_skills_of_mag_and_spr():
    found = ratings(scene_of("frogg", tagged=[]))
    assert (found["Alchemy"], found["Perform"], len(found)) == (21, 22, 16)


@pytest.mark.parametrize(
    ("margin", "points"), [(-1, 0), (0, 0), (20, 0), (21, 1), (40, 1), (41, 2), (45, 2)]
)
def test_growth_needs_more_than_20_and_more_than_40(margin, points):
    assert grown(FROGG, "athletics", 47 - margin) == points


@pytest.mark.parametrize(("modifier", "points"), [(0, 3), (46, 3), (47, 0)])
def test_a_natural_1_earns_3_if_it_passes(modifier, points):
    assert grown(FROGG, "athletics", 1, difficulty=modifier) == points


def test_a_die_modified_to_1_is_not_a_natural_1():
    assert grown(FROGG, "athletics", 21, task="easy") == 2


def test_lore_skills_and_boogeys_skills_never_grow_by_a_roll():
    assert grown(FROGG, "arcana", 1) == grown(scene_of("boogey"), "athletics", 1) == 0


@pytest.mark.parametrize(("setting", "points"), [(False, 0), (True, 3)])
def test_a_roll_that_the_gm_asks_for_grows_only_by_the_campaigns_choice(setting, points):
    scene = scene_of("frogg", {"asked_rolls_grow": setting})
    assert grown(scene, "athletics", 1, asked=True) == points


def test_growth_is_earned_in_full_at_the_cap():
    scene = scene_of("frogg", growth={"Athletics": 60})
    assert (ratings(scene)["Athletics"], grown(scene, "athletics", 1)) == (99, 3)


@pytest.mark.parametrize(
    ("modifier", "by_margin", "natural"),
    [
        (-40, [0, 0, 0, 0], 0),
        (-20, [0, 0, 0, 1], 2),
        (0, [0, 0, 1, 2], 3),
        (20, [0, 1, 2, 3], 4),
        (40, [0, 2, 3, 4], 5),
    ],
)
def test_alchemy_teaches_more_the_harder_the_brew(modifier, by_margin, natural):
    rating = 60 if modifier < 0 else 90
    scene = having(FROGG, growth={"alchemy": rating - 46})
    brew = {"use": "brew", "answers": {"name": "Potion", "price": 100}, "difficulty": modifier}
    dice = [min(rating - modifier - margin, 100) for margin in (-1, 0, 21, 41)]
    assert [grown(scene, "alchemy", die, **brew) for die in dice] == by_margin
    assert grown(scene, "alchemy", 1, **brew) == natural


@pytest.mark.parametrize("skill", ["athletics", "perform"])
@pytest.mark.parametrize(("die", "points"), [(100, 1), (27, 1), (26, 2), (7, 2), (6, 3), (1, 4)])
def test_a_level_roll_adds_1_to_4(skill, die, points):
    assert grown(FROGG, skill, die, "level-roll") == points


def test_a_level_roll_takes_no_modifier_even_when_judged_again():
    plain = check(FROGG, "athletics", "level-roll")
    assert check(FROGG, "athletics", "level-roll", task="easy", given=(Term("Help", -20),)) == plain
    with pytest.raises(Refused, match="no modifier"):
        revise(plain, FROGG.book.bands["easy"])


def test_a_level_roll_neither_uses_a_daily_try_nor_pays():
    rolling = check(FROGG, "perform", "level-roll")
    assert (rolling.tries, after(FROGG, rolling, 1).gil) == (None, 1000)


def test_each_level_has_one_roll_on_a_primary_skill_other_than_the_last():
    scene = scene_of("frogg", level=3)
    for skill, barred in (("heal", "arcana"), ("stealth", "heal"), ("heal", "stealth")):
        with pytest.raises(Refused):
            check(scene, barred, "level-roll")
        scene = replace(scene, sheet=after(scene, check(scene, skill, "level-roll"), 100))
    assert scene.sheet.growth == {"heal": 2, "stealth": 1}
    assert SYSTEMS["frogg"].rolls_due(scene.sheet) == 0
    with pytest.raises(Refused):
        check(scene, "athletics", "level-roll")


@pytest.mark.parametrize(
    ("margin", "cost", "benefit", "gil"),
    [
        (0, 150, "", 11),
        (9, 150, "", 11),
        (10, 112, "Minor", 22),
        (19, 112, "Minor", 22),
        (20, 99, "Moderate", 55),
        (39, 99, "Moderate", 55),
        (40, 75, "Major", 110),
        (41, 75, "Major", 110),
    ],
)
def test_the_margin_sets_a_brews_price_and_a_shows_takings(margin, cost, benefit, gil):
    brewing = check(FROGG, "alchemy", "brew", {"name": "Ether", "price": 150})
    brewed = after(FROGG, brewing, 46 - margin)
    assert (1000 - brewed.gil, brewed.items["new"].note.split(" ")[0]) == (cost, benefit)
    assert brewed.items["new"].in_hand(1)
    assert after(FROGG, check(FROGG, "perform"), 47 - margin).gil == 1000 + gil


def test_a_failure_costs_and_earns_nothing_but_the_full_price_must_be_in_hand():
    brewing = check(FROGG, "alchemy", "brew", {"name": "Elixir", "price": 1001})
    assert after(FROGG, brewing, 47) == after(FROGG, check(FROGG, "perform"), 48) == FROGG.sheet
    with pytest.raises(Refused, match="1001 G"):
        afford(FROGG, brewing)


def test_two_tries_a_day_are_shared_by_shows_and_competitions():
    scene = replace(FROGG, tried={check(FROGG, "perform").tries.key: 2})
    with pytest.raises(Refused, match="2 tries"):
        afford(scene, check(scene, "perform", "compete"))


def test_a_competition_takes_a_difficulty():
    competing = check(FROGG, "perform", "compete", task="difficult")
    assert (faces(competing), judge(competing, (27,)).margin) == (27, 0)
