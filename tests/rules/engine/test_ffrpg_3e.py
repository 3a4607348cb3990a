"""FFRPG's finished edition. Dario has AGI Rating 40, MAG Rating 28 and the Thievery Aptitude."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from rules.engine.contests import (
    actor_wins,
    chance_of_stand_off,
    chance_to_win,
    is_stand_off,
    result_of,
    stranger_check,
)
from rules.engine.errors import Refused
from rules.engine.odds import Outcome
from rules.engine.resolve import judge, revise, target_of
from rules.engine.rulebook import Attribute
from rules.engine.skill_lines import difficulties
from rules.engine.systems import SYSTEMS
from tests.builds import scene_of
from tests.rules.engine.trying import (
    after,
    beside,
    check,
    faces,
    having,
    points,
    problems,
    rating,
    stats,
)

KEY = "ffrpg-3e"
SYSTEM, DARIO, KESSA = SYSTEMS[KEY], scene_of(KEY), scene_of("ffrpg")
BOOK = DARIO.book


def stranger(cos, scene=DARIO):
    return stranger_check(scene.book, scene.settings, "awareness", cos)


def test_it_has_54_skills_and_177_modifiers_and_the_draft_keeps_its_own():
    def counted(book):
        tables = [len(skill.tasks) for skill in book.skills.values() if skill.tasks]
        return len(book.skills), len(tables), sum(tables)

    assert (counted(BOOK), counted(KESSA.book)) == ((54, 34, 177), (53, 36, 163))
    names = [{skill.name for skill in book.skills.values()} for book in (BOOK, KESSA.book)]
    assert names[0] - names[1] == {"Smooth Talk", "Scavenge", "Thrown Weapons", "Repair"}


def test_the_ladder_is_offered_easiest_first_and_picking_none_is_average():
    steps, _ = difficulties(BOOK, BOOK.skills["knives"])
    assert [task.number for task in steps.values()] == [80, 40, 20, 0, -20, -40, -60, -80]
    assert steps[""].name == "Average"


def test_rejudging_with_no_difficulty_gives_the_average_that_the_roll_had():
    average = replace(BOOK.bands["average"], number=10)
    house = replace(BOOK, bands={**BOOK.bands, "average": average})
    scene = replace(scene_of(KEY, skills={"Awareness": 50}), book=house)
    assert target_of(check(scene, "awareness")).number == 60
    hard = check(scene, "awareness", difficulty=-20)
    for now in (house, BOOK):
        assert target_of(revise(hard, SYSTEM.usual_difficulty(now, hard))).number == 60


def test_example_1_a_cos_of_130_passes_with_no_roll():
    certain = check(scene_of(KEY, skills={"Awareness": 50}), "awareness", difficulty=80)
    assert target_of(certain).number == 130
    assert {judge(certain, (die,)).outcome for die in range(1, 101)} == {Outcome.SUCCESS}
    assert "no roll" in judge(certain, (97,)).working
    assert judge(revise(certain, BOOK.bands["average"]), (97,)).outcome is Outcome.BOTCH


@pytest.mark.parametrize(("speed", "cos", "die"), [(8, 74, 40), (5, 65, 62), (8, 74, 29)])
def test_example_2_three_runners_pass(speed, cos, die):
    run = check(scene_of(KEY, attributes=stats(KEY, SPD=speed)), "@SPD", task="easy")
    assert (target_of(run).number, judge(run, (die,)).outcome) == (cos, Outcome.SUCCESS)


@pytest.mark.parametrize("scene", [DARIO, KESSA], ids=["3e", "draft"])
def test_example_3_the_larger_margin_wins(scene):
    first, second = result_of(stranger(40, scene), 26), result_of(stranger(30, scene), 22)
    assert (first[1], second[1]) == (14, 8)
    assert actor_wins(SYSTEMS[scene.book.system], first, second, carried=False)


def test_example_17_a_blue_mage_spends_exactly_her_260_points():
    skills = dict.fromkeys(["Scavenge", "Survival", "Swimming", "Cooking", "Streetwise"], 30)
    skills |= {"Brawl": 50, "Acrobatics": 40, "Intimidation": 40, "Escape": 25}
    scores = {"STR": 6, "VIT": 5, "AGI": 5, "SPD": 8, "MAG": 9, "SPR": 7}
    scene = scene_of(KEY, job="Blue Mage", skills=skills, attributes=scores)
    assert (points(scene)["general"], problems(scene)) == ((260, 260), [])


def test_contests_attacks_and_crafting_are_always_rolled():
    scene = scene_of(KEY, skills={"Alchemy": 50, "Knives": 50, "Two Weapons": 50})
    hands = {"first": "knives", "second": "knives"}
    assert faces(check(scene, "knives", difficulty=80)) == 100
    assert faces(check(scene, "knives", difficulty=80, opposed=True)) == 94
    assert faces(check(scene, "alchemy", difficulty=80)) == 94
    assert faces(check(scene, "two-weapons", "attack", hands, difficulty=80)) == 94


def test_a_cos_under_10_counts_as_10_for_a_contests_margin():
    assert result_of(stranger(4), 3) == (Outcome.CRITICAL, 7)
    assert result_of(stranger(4), 8) == (Outcome.SUCCESS, 2)


@pytest.mark.parametrize("scene", [DARIO, KESSA], ids=["3e", "draft"])
@pytest.mark.parametrize("ratings", [(60, 20), (4, 7), (100, 100)])
def test_the_odds_of_a_contest_are_those_of_trying_every_pair_of_dice(scene, ratings):
    system, sides = SYSTEMS[scene.book.system], [stranger(cos, scene) for cos in ratings]
    results = [[result_of(side, die) for die in range(1, 101)] for side in sides]
    tally = Counter(
        (actor_wins(system, *pair, carried=False), is_stand_off(system, *pair))
        for pair in product(*results)
    )
    assert tally[True, True] == 0
    assert chance_to_win(*sides) == Fraction(tally[True, False], 10_000)
    assert chance_of_stand_off(*sides) == Fraction(tally[False, True], 10_000)


def test_synergy_is_claimed_from_a_skill_or_an_attribute_that_is_at_least_as_high():
    scene = scene_of(KEY, job="Engineer", skills={"Invent": 52, "Escape": 40})
    claim = {"replacement": "half:invent", "synergy": "@AGI"}
    assert faces(check(scene, "lockpicking", answers=claim, reason="Fine work")) == 36
    assert faces(check(DARIO, "vehicles")) == 30
    assert faces(check(scene, "escape", answers={"synergy": "@AGI"}, reason="Lithe")) == 50
    with pytest.raises(Refused, match="28"):
        check(scene, "escape", answers={"synergy": "@MAG"}, reason="Clever")


def test_an_owner_rolls_a_higher_default_or_their_own_rating_with_synergy():
    scene = scene_of(KEY, attributes=stats(KEY, AGI=12), skills={"Riding": 20})
    assert rating(scene, "Riding") == 23
    assert faces(check(scene, "riding", answers={"synergy": "@AGI"}, reason="Lithe")) == 30


def test_vehicles_is_bought_whole_or_for_one_kind():
    assert faces(check(DARIO, "vehicles:Airship")) == 30
    pilot = scene_of(KEY, skills={"Vehicles (Airship)": 45})
    claim = {"replacement": "full:vehicles:Airship"}
    assert faces(check(pilot, "vehicles", answers=claim, reason="It flies")) == 45


@pytest.mark.parametrize(("key", "broken"), [(KEY, [0, 1]), ("ffrpg", [0, 0])])
def test_a_human_fighters_strength_stops_at_25_only_in_the_finished_edition(key, broken):
    built = (scene_of(key, job="Fighter", level=30, attributes=stats(key, STR=n)) for n in (25, 26))
    assert [sum("STR" in text for text in problems(scene)) for scene in built] == broken


def test_groupwork_gives_up_to_40():
    assert [term.amount for term in SYSTEM.groupwork_bonuses(BOOK)] == [10, 20, 40]


@pytest.mark.parametrize(("modifier", "die", "learns"), [(20, 10, 20), (21, 10, 0), (20, 11, 0)])
def test_a_critical_on_a_defaulted_long_shot_is_a_revelation(modifier, die, learns):
    sheet = after(DARIO, check(DARIO, "swords", difficulty=modifier), die)
    assert (sheet.skills.get("swords", 0), sheet.taught.get("swords", 0)) == (learns, learns)
    assert after(DARIO, check(DARIO, "vehicles"), 1) == DARIO.sheet


@pytest.mark.parametrize(
    ("subject", "agility", "fee", "cos", "start"),
    [("swords", 10, 300, 34, 20), ("swords", 11, 750, 34, 21), ("healing", 10, 500, 14, 20)],
)
def test_research_takes_its_fee_whatever_the_roll(subject, agility, fee, cos, start):
    scene = scene_of(KEY, attributes=stats(KEY, AGI=agility), gil=1000)
    study = check(scene, "inquiry", "research", {"subject": subject, "days": "5"})
    assert target_of(study).number == cos
    passed, failed = after(scene, study, 12), after(scene, study, 90)
    assert (passed.gil, passed.taught) == (1000 - fee, {subject: start})
    assert (failed.gil, failed.taught) == (1000 - fee, {})


def test_a_pupil_starts_at_a_default_that_is_above_20():
    teacher = scene_of(KEY, skills={"Teaching": 50, "Swords": 50})
    scene = beside(teacher, skills={}, attributes=stats(KEY, AGI=12))
    lesson = {"target": "friend", "subject": "swords", "days": "5"}
    pupil = after(scene, check(scene, "teaching", "teach", lesson), 30, target="friend")
    assert pupil.skills == pupil.taught == {"swords": 23}


@pytest.mark.parametrize("scene", [DARIO, KESSA], ids=["3e", "draft"])
def test_an_added_attribute_is_rolled_governs_a_skill_and_costs_what_is_above_its_start(scene):
    book, system = scene.book, SYSTEMS[scene.book.system]
    skills = {**book.skills, "acting": replace(book.skills["acting"], attribute="LCK")}
    luck = {"LCK": Attribute(key="LCK", name="Luck", start=5)}
    scene = replace(scene, book=replace(book, skills=skills, attributes=luck))
    assert (faces(check(scene, "@LCK")), rating(scene, "Acting"), problems(scene)) == (25, 12, [])
    raised = having(scene, level=9, attributes={**scene.sheet.attributes, "LCK": 13})
    assert (faces(check(raised, "@LCK")), problems(raised)) == (49, [])
    assert system.attribute_pool(raised.book, raised.sheet).left == 0


def test_retiring_awareness_ends_its_free_rating_but_spares_those_who_raised_it():
    skills = {**BOOK.skills, "awareness": replace(BOOK.skills["awareness"], retired=True)}
    book = replace(BOOK, skills=skills)
    assert "awareness" not in SYSTEM.owned(book, DARIO.sheet)
    raised = replace(having(DARIO, skills={"awareness": 45}), book=book)
    assert (rating(raised, "Awareness"), points(raised)["general"][0]) == (45, 15)


def test_a_roll_keeps_the_certain_cos_that_it_was_made_with():
    scene = replace(
        KESSA, book=replace(KESSA.book, numbers={**KESSA.book.numbers, "certain_cos": 50})
    )
    assert faces(check(scene, "knives")) == 100
    assert faces(check(KESSA, "knives")) == 50
