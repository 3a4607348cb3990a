"""FFRPG's ratings, prices, pools and limits."""

import pytest

from rules.engine.errors import Refused
from rules.engine.skill_lines import ratings
from tests.builds import scene_of
from tests.rules.engine.trying import check, points, problems, rating, stats


def kessa(skills=None, **changes):
    """A Human Thief with AGI 10 and 6 in the rest, so Attribute Ratings of 40 and 28."""
    return scene_of("ffrpg", **({} if skills is None else {"skills": skills}), **changes)


def test_the_sample_thief_is_legal():
    assert problems(kessa()) == []
    assert points(kessa()) == {"general": (50 + 25 + 22 + 15, 260), "lore": (40, 160)}


def test_awareness_and_the_common_tongue_are_free():
    found = ratings(kessa({}))
    assert (found["Awareness"], found["Language (Common Tongue)"]) == (30, 50)
    assert points(kessa({})) == {"general": (0, 260), "lore": (0, 160)}
    raised = kessa({"Awareness": 45, "language (common tongue)": 52}, level=2)
    assert points(raised) == {"general": (15, 270), "lore": (2, 166)}


def test_a_missing_skill_rolls_at_half_its_attributes_rating_rounded_down():
    assert rating(kessa(), "Swords") == 20
    assert rating(kessa(attributes=stats("ffrpg", STR=5)), "Climbing") == 12


def test_a_missing_learned_skill_needs_an_affinity():
    assert rating(kessa(), "Traps") == 14
    assert "Cooking" not in ratings(kessa())
    assert rating(kessa(affinities=["General", "Thievery"]), "Cooking") == 14
    with pytest.raises(Refused, match=r"Learned.*Affinity for General"):
        check(kessa(), "cooking")


@pytest.mark.parametrize(
    ("skill", "changes", "spent"),
    [
        ("Swords", {}, 30),
        ("Swords", {"affinities": ["Weapon"]}, 15),
        ("Teaching", {}, 60),
        ("Teaching", {"affinities": ["Scholastic"]}, 30),
        ("Invent", {}, 60),
        ("Invent", {"affinities": ["Technical"]}, 30),
        ("Two Weapons", {}, 60),
        ("Two Weapons", {"affinities": ["Weapon"]}, 60),
        ("Two Weapons", {"ambidextrous": True}, 30),
        ("Two Weapons", {"affinities": ["Weapon"], "ambidextrous": True}, 30),
        ("Swords", {"ambidextrous": True}, 30),
        ("Instrument (Harp)", {"affinities": ["Weapon"]}, 30),
        ("Swords", {"taught": ["Swords"]}, 10),
    ],
)
def test_the_price_of_a_rating_of_30(skill, changes, spent):
    assert points(kessa({skill: 30}, **changes))["general"][0] == spent


def test_a_pool_is_summed_exactly_and_then_rounded_up():
    assert points(kessa({"Stealth": 21}))["general"][0] == 11
    assert points(kessa({"Stealth": 21, "Escape": 21}))["general"][0] == 21


def test_lore_past_its_pool_is_paid_from_the_general_one_after_rounding():
    lores = {f"Lore (Book {n})": 47 for n in range(7)}
    scene = kessa({**lores, "Inquiry": 21}, job="Sage")
    assert points(scene) == {"general": (11 + 5, 280), "lore": (160, 160)}


@pytest.mark.parametrize(
    ("job", "budget", "affinities"),
    [("Knight", 330, ("weapon",)), ("Mime", 350, ()), ("White Mage", 370, ("scholastic",))],
)
def test_the_job_gives_the_points_and_each_level_10_and_6_more(job, budget, affinities):
    scene = kessa({}, job=job, level=10)
    assert points(scene) == {"general": (0, budget), "lore": (0, 214)}
    assert scene.sheet.affinities == affinities


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"skills": {"Knives": 19}}, "at least 20"),
        ({"skills": {"Knives": 51}}, "is 50"),
        ({"skills": {"Knives": 69}, "level": 10}, "is 68"),
        ({"skills": {"Knives": 101}, "level": 99}, "is 100"),
        ({"skills": {"Knives": 20, "Awareness": 25}}, "starts at 30"),
        ({"skills": {"Stealth": 20}}, "weapon skill"),
        ({"skills": {"Two Weapons": 20}}, "weapon skill"),
        ({"skills": {"Invent": 50, "Teaching": 50, "Axes": 41, "Bows": 20}}, "261 used"),
        ({"attributes": stats("ffrpg", STR=7)}, "41 used, but only 40"),
        ({"attributes": stats("ffrpg", STR=0)}, "from 1 to 30"),
        ({"attributes": stats("ffrpg", STR=31), "level": 50}, "from 1 to 30"),
        ({"race": "Elf"}, "Elf maximum at level 1 is 7"),
        ({"race": "Elf", "level": 3}, "allow only 2"),
        ({"race": ""}, "Choose a race"),
        ({"job": ""}, "Choose a job"),
    ],
)
def test_a_broken_limit_is_explained(changes, words):
    [problem] = problems(kessa(**changes))
    assert words in problem


@pytest.mark.parametrize(
    "changes",
    [
        {"skills": {"Instrument (Harp)": 20}},
        {"skills": {"Knives": 100}, "level": 26},
        {"skills": {"Invent": 50, "Teaching": 50, "Axes": 40, "Bows": 20}},
        {"race": "Elf", "level": 4, "attributes": stats("ffrpg", STR=9)},
    ],
)
def test_a_build_on_the_limit_is_legal(changes):
    assert problems(kessa(**changes)) == []
