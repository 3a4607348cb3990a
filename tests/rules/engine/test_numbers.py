"""Every number of every system is data: it moves a result, and no value of it breaks one."""

import random
import re
from dataclasses import replace
from functools import cache

import pytest

from rules.engine.in_force import TEXTS, in_force
from rules.engine.numbers import objections
from rules.engine.placeholders import filled
from rules.engine.resolve import judge, revise, rulings_of
from rules.engine.settings import Settings
from rules.engine.skill_lines import ratings, refs_of
from rules.engine.systems import SYSTEMS
from rules.reference.rulings import cited, readings
from rules.shipped.files import shipped_rulebook
from tests.builds import scene_of
from tests.rules.engine.probes import PROBES, result
from tests.rules.engine.trying import check, faces, having, points, problems

NUMBERS = [(key, number) for key, system in SYSTEMS.items() for number in system.numbers]
sample = cache(scene_of)


def ruled(scene, **numbers):
    return replace(scene, book=replace(scene.book, numbers={**scene.book.numbers, **numbers}))


def edited(scene, section, key, **fields):
    rows = getattr(scene.book, section)
    book = replace(scene.book, **{section: {**rows, key: replace(rows[key], **fields)}})
    return replace(scene, book=in_force(book))


@cache
def by_the_book(system, probe):
    return result(probe, sample(system))


def everything_read(book, settings):
    system, book = SYSTEMS[book.system], in_force(book)
    rows = [*book.skills.values(), *book.supports.values(), *book.statistics.values()]
    rows += [use for skill in book.skills.values() for use in skill.uses]
    return [
        *system.primer(book, settings).values(),
        *(one.title + one.text for one in readings([book], settings).values()),
        *(getattr(row, name, "") for row in rows for name in TEXTS),
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_rulebook_gives_each_of_its_systems_numbers_a_sound_value(system):
    declared, values = SYSTEMS[system].numbers, shipped_rulebook(system).numbers
    assert sorted(values) == sorted(number.key for number in declared)
    assert objections(declared, values) == {}


@pytest.mark.parametrize(("system", "number"), NUMBERS, ids=[f"{s}-{n.key}" for s, n in NUMBERS])
def test_changing_a_number_moves_a_result(system, number):
    scene = sample(system)
    now = number(scene.book)
    tried = [n for n in (now + 1, number.lowest, number.highest) if not number.out_of_bounds(n)]
    assert any(
        result(probe, ruled(scene, **{number.key: value})) != by_the_book(system, probe)
        for probe in sorted(PROBES, key=lambda probe: probe.__name__ != number.group.lower())
        for value in tried
    ), "Nothing reads it, or probes.py needs a probe that does."


@pytest.mark.parametrize("system", SYSTEMS)
def test_any_mix_within_the_bounds_gives_a_result_or_a_refusal(system):
    pick, declared = random.Random(13).choice, SYSTEMS[system].numbers
    mixes = [{n.key: n.lowest for n in declared}, {n.key: n.highest for n in declared}]
    mixes += [{n.key: pick([n.lowest, n.highest]) for n in declared} for _ in range(4)]
    for mix in mixes:
        scene = ruled(sample(system), **mix)
        assert None not in [result(probe, scene) for probe in PROBES]
        assert [text for text in everything_read(scene.book, Settings()) if "{" in text] == []


def test_thresholds_out_of_order_are_refused_by_name():
    found = objections(SYSTEMS["frogg"].numbers, {"growth_margin": 40, "great_growth_margin": 40})
    assert list(found) == ["great_growth_margin"]
    assert "Margin for growth" in found["great_growth_margin"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_shipped_use_names_its_numbers(system):
    """0, 1 and the 100 of a percentage are no rule's constants."""
    uses = [use for skill in shipped_rulebook(system).skills.values() for use in skill.uses]
    texts = [text for use in uses for text in (use.difficulty, use.days)]
    texts += [t for u in uses for r in u.rewards for t in (r.amount, r.margin_from, r.margin_below)]
    assert set(re.findall(r"[\d.]+", " ".join(texts))) <= {"0", "1", "100"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_character_past_a_lowered_top_level_is_flagged(system):
    scene = having(sample(system), level=6)
    assert len(problems(ruled(scene, highest_level=5))) == len(problems(scene)) + 1
    assert problems(ruled(scene, highest_level=6)) == problems(scene)


def test_tagged_gives_20():
    assert ratings(ruled(sample("boogey"), tagged_bonus=20))["Athletics"] == 42


def test_4_skill_points_a_level():
    scene = ruled(having(sample("zodiac-d12"), level=3), points_per_level=4)
    assert points(scene) == {"general": (14, 23)}


def test_two_secondary_skills_can_be_traded_where_the_rules_allow_two():
    scene = scene_of(
        "boogey", tagged=["Arcana", "History", "Nature", "Religion"], secondary=["Heal"]
    )
    assert problems(scene)
    assert not problems(ruled(scene, lore_trades=2))


def test_plain_d12_rolls_follow_the_ladders_average():
    scene = sample("zodiac-d12")
    harder = edited(scene, "bands", "average", number=9)
    found = [check(each, "swim") for each in (scene, harder, ruled(harder, default_difficulty=2))]
    assert [(each.difficulty.number, faces(each)) for each in found] == [(8, 5), (9, 4), (11, 2)]
    assert "which is 9 " in SYSTEMS["zodiac-d12"].primer(harder.book, Settings())["The check"]


def test_alchemy_follows_the_ladder_as_it_stood_for_the_roll():
    scene = sample("frogg")
    milder = edited(scene, "bands", "difficult", number=10)
    old, new = check(scene, "alchemy"), check(milder, "alchemy", task="difficult")
    assert judge(new, (30,)).growth == 1
    assert judge(revise(old, new.difficulty), (30,)).growth == 0


def test_a_rolls_rulings_quote_the_numbers_that_it_was_made_with():
    made = check(ruled(sample("boogey"), rating_cap=40), "athletics")
    assert "40" in cited(rulings_of(made, (5,)), made)["cap-last"].title
    made = check(scene_of("ffrpg", {"botch_from": 90}), "knives")
    text = cited(rulings_of(made, (92,)), made)["extremes"].text
    assert "90" in text
    assert "95" not in text


def test_a_support_skills_description_follows_its_bonuses():
    scene = sample("boogey")
    doubled = [replace(bonus, amount=12) for bonus in scene.book.supports["quickness"].bonuses]
    book = edited(scene, "supports", "quickness", bonuses=tuple(doubled)).book
    assert book.supports["quickness"].description == "AGI skills +12."


def test_placeholders_reach_only_numbers_and_other_braces_stay():
    book = shipped_rulebook("boogey")
    text = "{tagged_bonus:+}, {bands.easy.number:harder}, {lore_tags:try/tries}"
    assert filled(text, book.numbers, book) == "+25, 20 easier, 1 try"
    kept = "{wink} {} {skills.heal.description} {__class__} {skills.heal.retired} {numbers}"
    assert filled(kept, book.numbers, book) == kept


def test_retiring_trainings_use_takes_its_stat_points_away():
    stats = {"STR": 12, "MAG": 5, "VIT": 10, "SPR": 5, "AGI": 10}
    scene = scene_of("zodiac-d12", skills={"Training": 1}, attributes=stats)
    retired = tuple(replace(use, retired=True) for use in scene.book.skills["training"].uses)
    assert problems(scene) == []
    assert problems(edited(scene, "skills", "training", uses=retired)) == [
        "Stat points: 27 used, but only 25 allowed."
    ]


@pytest.mark.parametrize("system", [key for key in SYSTEMS if shipped_rulebook(key).categories])
def test_a_retired_categorys_skills_stay_only_with_those_who_own_them(system):
    scene = sample(system)
    owned = SYSTEMS[system].owned(scene.book, scene.sheet)
    skill = SYSTEMS[system].skill(scene.book, owned[0])
    after = edited(scene, "categories", skill.category, retired=True)
    listed = (SYSTEMS[system].skill(after.book, ref) for ref in refs_of(after.book, []))
    assert skill.category not in {each.category for each in listed}
    assert check(after, owned[0]).basis == check(scene, owned[0]).basis
