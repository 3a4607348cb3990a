"""ZODIAC's Optional Skill System, against the book's numbers."""

from dataclasses import replace

import pytest

from rules.engine.errors import Refused
from rules.engine.resolve import afford, judge
from rules.engine.skill_lines import details, lines, uses_of
from tests.builds import scene_of
from tests.rules.engine.trying import (
    after,
    beside,
    check,
    faces,
    having,
    points,
    problems,
    said,
    stats,
)

D12 = "zodiac-d12"


def hero(skills, **parts):
    return having(scene_of(D12, skills=skills), **parts)


@pytest.mark.parametrize(
    ("level", "target", "passing"),
    [(0, 1, 12), (0, 12, 1), (0, 13, 0), (3, 8, 8), (8, 20, 1), (8, 9, 12), (7, 20, 0)],
)
def test_die_plus_level_passes_at_or_above_the_target(level, target, passing):
    assert faces(check(hero({"Swim": level}), "swim", difficulty=target)) == passing


@pytest.mark.parametrize(
    ("die", "outcome", "margin"),
    [(1, "failure", -4), (4, "failure", -1), (5, "success", 0), (12, "success", 7)],
)
def test_with_no_target_picked_it_is_8_and_no_die_is_special(die, outcome, margin):
    verdict = judge(check(hero({"Swim": 3}), "swim"), (die,))
    assert (verdict.outcome, verdict.margin) == (outcome, margin)


def test_the_bands_propose_their_targets():
    scene = hero({})
    proposed = [check(scene, "swim", task=key).difficulty.number for key in scene.book.bands]
    assert proposed == [2, 5, 8, 11, 14, 17, 19]


@pytest.mark.parametrize(
    ("target", "band"),
    [(3, "Very Easy"), (4, "Easy"), (12, "Tricky"), (13, "Difficult"), (20, "Almost Impossible")],
)
def test_a_typed_target_is_named_for_its_band(target, band):
    assert check(hero({}), "swim", difficulty=target).difficulty.name == band


@pytest.mark.parametrize("target", [0, 21])
def test_a_target_off_the_scale_is_refused(target):
    with pytest.raises(Refused, match="1 to 20"):
        check(hero({}), "swim", difficulty=target)


@pytest.mark.parametrize("die", [0, 13])
def test_a_face_that_the_die_lacks_is_refused(die):
    with pytest.raises(Refused, match="1 to 12"):
        judge(check(hero({}), "swim"), (die,))


def test_the_starred_skills_cannot_be_tried_untrained():
    assert {line.name for line in lines(hero({})) if line.barred} == {
        *("Alchemy", "Armorer", "Craft Item", "Dancing", "Find / Remove Trap", "Healing"),
        *("Herbalism", "History", "Language", "Set Trap", "Survival", "Trade", "Training"),
        *("Weaponsmithing", "Weather Sense", "Weapon Skill"),
    }


def test_the_gm_rolls_the_secret_skills_but_removing_a_trap_is_open():
    scene = hero({})
    scene = having(scene, skills=dict.fromkeys(scene.book.skills, 1))
    assert {c.name for key in scene.book.skills if (c := check(scene, key)).blind} == {
        *("Appraising", "Direction Sense", "Disguise", "Find / Remove Trap", "Forgery"),
        *("Herbalism", "Hide", "Language", "Pick Pocket", "Sneak", "Weather Sense"),
    }
    remove = check(scene, "find-remove-trap", "remove")
    assert not remove.blind
    assert (said(remove, 1), said(remove, 1, to_gm=True)) == ("", "The trap may go off.")


@pytest.mark.parametrize("level", range(1, 9))
def test_a_skill_level_costs_its_square(level):
    assert points(hero({"Swim": level}))["general"] == (level**2, 15)


def test_each_later_level_brings_3_points_and_specialisations_are_bought_apart():
    scene = scene_of(D12, level=5, skills={"Riding (Chocobo)": 2, "Riding (Dragon)": 3})
    assert points(scene)["general"] == (13, 27)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"skills": {"Swim": 4}}, "16 used, but only 15"),
        ({"level": 40, "skills": {"Swim": 9}}, "highest is SL 8"),
        ({"attributes": stats(D12, STR=11)}, "26 used, but only 25"),
        ({"attributes": stats(D12, STR=16, VIT=4)}, "passes 15"),
        ({"attributes": stats(D12, MAG=2)}, "starts at 3"),
        ({"attributes": stats(D12, MAG=10), "skills": {"Training": 2}}, "30 used, but only 29"),
        ({"attributes": stats(D12, STR=16), "skills": {"Training": 3}}, "passes 15"),
    ],
)
def test_a_broken_limit_is_explained(changes, words):
    [problem] = problems(scene_of(D12, **changes))
    assert words in problem


@pytest.mark.parametrize(
    "changes",
    [
        {"skills": {}},
        {"attributes": stats(D12, STR=15, VIT=5)},
        {"attributes": stats(D12, MAG=9), "skills": {"Training": 2}},
        {"attributes": stats(D12, STR=60), "level": 2},
    ],
)
def test_a_legal_build_has_no_problem(changes):
    assert problems(scene_of(D12, **changes)) == []


def test_simple_tasks_need_no_roll_from_level_1_and_two_at_any_level():
    def unrolled(scene):
        keys = scene.book.skills
        return {k for k in keys if any(use.kind == "no_roll" for use in uses_of(scene, k))}

    scene = hero({})
    assert unrolled(scene) == {"climbing", "jumping"}
    assert unrolled(having(scene, skills=dict.fromkeys(scene.book.skills, 1))) == {
        *("climbing", "jumping", "cooking", "dancing", "healing", "history"),
        *("musical-instrument", "riding", "singing", "swim", "trade"),
    }
    assert judge(check(scene, "climbing", "simple"), ()).outcome == "done"


@pytest.mark.parametrize(("die", "hp"), [(12, 38), (1, 25)])
def test_acrobatics_halves_a_hazard_rounding_down(die, hp):
    scene = hero({}, hp=50, max_hp=50)
    assert after(scene, check(scene, "acrobatics", "hazard", {"damage": 25}), die).hp == hp


@pytest.mark.parametrize(
    ("kind", "cost", "days"),
    [("basic", 66, 1), ("hi", 66, 2), ("super", 66, 3), ("other", 66, 4), ("artifact", 5000, 4)],
)
def test_a_potion_takes_two_thirds_of_its_price_and_no_check(kind, cost, days):
    scene = hero({"Alchemy": 1}, gil=5000)
    brewing = check(scene, "alchemy", "potion", {"name": "Ether", "kind": kind, "price": 100})
    sheet = after(scene, brewing)
    assert (5000 - sheet.gil, sheet.items["new"].ready_day) == (cost, 1 + days)


@pytest.mark.parametrize("skill", ["armorer", "weaponsmithing"])
def test_forging_is_paid_on_success_and_takes_its_days_either_way(skill):
    scene = hero({"Armorer": 2, "Weaponsmithing": 2}, gil=1000)
    forging = check(scene, skill, "forge", {"name": "Mythril", "level": 3, "price": 1000})
    made, spoiled = after(scene, forging, 5), after(scene, forging, 4)
    assert forging.difficulty.number == 7
    assert (made.gil, spoiled.gil) == (334, 1000)
    assert made.items["new"].ready_day == spoiled.items["new"].ready_day == 7
    assert [made.items["new"].in_hand(day) for day in (6, 7)] == [False, True]
    assert not spoiled.items["new"].in_hand(7)
    with pytest.raises(Refused, match="artifact"):
        check(scene, skill, "forge", {"name": "Ragnarok", "level": 10, "price": 9})


def crafting(scene, **answers):
    return check(
        scene, "craft-item", "craft", {"name": "Wand", "level": 3, "learnable": 3, **answers}
    )


def test_a_level_3_device_costs_450_and_6_days_at_target_6():
    scene = hero({"Craft Item": 3}, gil=450)
    sheet = after(scene, crafting(scene), 3)
    wand = sheet.items["new"]
    assert crafting(scene).difficulty.number == 6
    assert (sheet.gil, wand.ready_day, wand.charges, wand.recharge_cost) == (0, 7, 10, 225)


def test_a_one_shot_costs_a_tenth_with_the_same_target_and_days():
    shot = crafting(hero({"Craft Item": 3}), one_shot=True)
    assert (shot.price, shot.difficulty.number, shot.days) == (45, 6, 6)


def test_a_failed_device_leaves_half_in_parts_which_pay_towards_the_next():
    scene = hero({"Craft Item": 3}, gil=700)
    scene = replace(scene, sheet=after(scene, crafting(scene), 2), roll_id="next")
    assert (scene.sheet.gil, scene.sheet.parts) == (250, 225)
    sheet = after(scene, crafting(scene), 3)
    assert (sheet.gil, sheet.parts) == (25, 0)


@pytest.mark.parametrize("answers", [{"level": 4, "learnable": 9}, {"learnable": 2}])
def test_a_device_is_limited_by_skill_and_by_what_could_be_learned(answers):
    with pytest.raises(Refused, match="cannot pass"):
        crafting(hero({"Craft Item": 3}), **answers)


def test_work_that_cannot_be_paid_for_is_refused():
    scene = hero({"Craft Item": 3}, gil=449)
    with pytest.raises(Refused, match="450 G"):
        afford(scene, crafting(scene))


@pytest.mark.parametrize("skill", ["disguise", "forgery"])
def test_only_the_gm_learns_how_bad_a_flaw_is(skill):
    assert "failed by 5" in said(check(hero({}), skill), 3, to_gm=True)
    assert said(check(hero({}), skill), 3) == ""


def test_disarming_takes_the_rounds_action():
    assert all("action" in said(check(hero({}), "disarm"), die) for die in (1, 12))


def test_an_injury_is_treated_once_a_day_however_it_is_spelled():
    scene = beside(hero({"Healing": 1}))

    def treating(injury):
        return check(scene, "healing", "treat", {"target": "friend", "injury": injury})

    scene = replace(scene, tried={treating("Broken arm").tries.key: 1})
    assert treating("Burn").tries.left == 1
    with pytest.raises(Refused, match="No tries left"):
        afford(scene, treating("broken  ARM"))


def test_survival_is_tried_once_a_day():
    assert check(hero({"Survival (Desert)": 1}), "survival:Desert").tries.limit == 1


def test_a_mixture_looks_the_same_whether_or_not_it_works():
    scene = hero({"Herbalism": 1})
    brewing = check(scene, "herbalism", "brew", {"name": "Sleep draught", "days": "2"})
    assert after(scene, brewing, 1) == after(scene, brewing, 12)
    assert after(scene, brewing, 1).items["new"].ready_day == 3
    assert said(brewing, 1, to_gm=True) != said(brewing, 12, to_gm=True)
    with pytest.raises(Refused, match="never a Potion"):
        check(scene, "herbalism", "brew", {"name": "Hi Potion", "days": "1"})


@pytest.mark.parametrize(
    ("level", "dice", "words"),
    [
        (2, (5, 30), "Seen: a 30%"),
        (2, (5, 31), "Not seen: a 30%"),
        (2, (1, 1), "Not seen: a 0%"),
        (0, (12, 100), "Seen: a 100%"),
    ],
)
def test_a_failed_pickpocket_may_be_seen(level, dice, words):
    lifting = check(hero({"Pick Pocket": level}), "pick-pocket", difficulty=20)
    assert said(lifting, *dice).startswith(words)


def test_a_pickpocket_who_passes_is_not_looked_for():
    assert "seen" not in said(check(hero({}), "pick-pocket"), 12, 1).lower()


@pytest.mark.parametrize(("adjustment", "damage"), [(0, 36), (-10, 26), (-99, 0)])
def test_a_trap_deals_one_d10_plus_5_for_each_level(adjustment, damage):
    setting = check(hero({"Set Trap": 3}), "set-trap", "set", {"adjustment": adjustment})
    assert setting.dice == (10,)
    assert judge(setting, (7,)).headline == f"Trap set for {damage} damage"


def test_weapon_skill_adds_twice_its_level_to_accuracy():
    scene = hero({"Weapon Skill (Swords)": 3}, numbers={"accuracy": 80})
    assert details(scene, "weapon-skill:Swords") == ["Accuracy 86 (80 + 6)"]
