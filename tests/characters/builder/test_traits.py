"""Advantages and disadvantages, from section 3 of FFRPG's finished edition."""

from dataclasses import replace

import pytest

from characters.builder.services import create_character
from rules.engine.names import key_of
from rules.engine.sheet import Item
from rules.engine.statistics import statistics_of
from rules.engine.systems import SYSTEMS
from rules.engine.traits.held import priced
from rules.models import Trait
from tests.builds import scene_of
from tests.playing import act, build, fields_of, fresh, hidden, own_rulebook, roll, text

THIEF = {"job": "thief", "race": "human", "VIT": 5, "skill-knives": 40}


@pytest.fixture
def draft(campaign_in, player):
    return create_character(player, campaign_in("ffrpg-3e"), "Kessa")


def traits(**picks):
    return {f"trait-{key.replace('_', '-')}": pick for key, pick in picks.items()}


@pytest.mark.parametrize(
    ("ref", "prices"),
    [
        ("blind", {"sage": -1, "ninja": -4, "thief": -5, "monk": -5}),
        ("crippled-arm", {"thief": -3, "sage": -3, "monk": -4, "ninja": -4}),
        ("mute", {"monk": -1, "thief": -1, "gambler": -2, "bard": None, "ninja": None}),
        ("sealed-chi", {"mediator": -1, "sage": -1, "paladin": -2, "ninja": None}),
        ("sluggish", {"sage": -2, "ninja": -2, "thief": -5}),
        ("lamed:Job with Reactions", {"sage": -1, "monk": -2}),
        ("multitalented:weapon", {"thief": 2}),
        ("multitalented:social", {"thief": 1}),
        ("adroit:rods", {"thief": 2}),
        ("adroit:swords", {"thief": 4}),
        ("adroit:axes", {"thief": 5}),
        ("gold-sink:−3", {"thief": -3}),
    ],
)
def test_a_price_follows_the_job_and_the_pick(ref, prices):
    found = {job: priced(scene_of("ffrpg").book, job, ref) for job in prices}
    assert {job: None if each.barred else each.points for job, each in found.items()} == prices


@pytest.mark.parametrize(
    ("job", "taken", "skill", "cost"),
    [
        ("thief", [], "stealth", 20),
        ("thief", ["unskilled"], "stealth", 40),
        ("thief", ["multitalented:social"], "acting", 40),
        ("thief", ["multitalented:artistic"], "acting", 20),
        ("thief", ["ambidextrous"], "two-weapons", 40),
        ("monk", [], "swords", 20),
        ("monk", ["weapon-inability"], "swords", 80),
    ],
)
def test_a_trait_changes_what_40_in_a_skill_costs(job, taken, skill, cost):
    scene = scene_of("ffrpg-3e", job=job.title())
    sheet = replace(scene.sheet, skills={skill: 40}, traits=tuple(taken))
    assert SYSTEMS["ffrpg-3e"].points(scene.book, sheet)[0].spent == cost


@pytest.mark.parametrize(
    ("taken", "problem"),
    [
        (traits(hardened="+2", flat_footed="on"), ""),
        (traits(hardened="+2", unskilled="on"), "1 more point"),
        (traits(sealed_chi="on"), "barred"),
        (
            traits(gillionaire="+5", good_fortune="+3", tenacious="on")
            | traits(blind="on", sluggish="on", unskilled="on"),
            "11 used, but only 10",
        ),
    ],
)
def test_a_broken_limit_stops_the_first_roll_until_the_gm_allows_it(
    me, the_gm, draft, taken, problem
):
    build(me, draft, **THIEF, **taken)
    if problem:
        assert problem in text(roll(me, draft, "knives"))
        url = draft.get_absolute_url()
        act(the_gm, url, "allow", seen=hidden(the_gm.get(url), "seen"))
    assert roll(me, draft, "knives").status_code == 200
    assert "trait-blind" not in fields_of(me.get(f"{draft.get_absolute_url()}build/"))


def test_traits_are_named_in_their_sums_and_show_on_the_sheet(me, draft):
    taken = traits(hardened="+2", gillionaire="+3", blind="on", defenseless=["EVA", "M.EVA"])
    page = text(build(me, draft, **THIEF, **taken, hp_die=6, roll=""))
    assert "HP 43 (30, +5 for VIT, d8: 6, +2 for Hardened)" in page
    assert "+50 for Gillionaire +10%" in page
    page = text(me.get(draft.get_absolute_url()))
    assert all(words in page for words in ("550 gil", "Blind ∞", "Defenseless (M.EVA)"))
    assert "Blind ∞" in text(me.get(draft.campaign.get_absolute_url()))


@pytest.mark.parametrize(
    ("taken", "changed"),
    [
        (["defenseless:EVA"], {"EVA": 4}),
        (["defenseless:EVA", "defenseless:M.EVA"], {"EVA": 4, "M.EVA": 0}),
        (["soft-target"], {"ARM": 4, "M.ARM": 4}),
    ],
)
def test_a_trait_changes_a_statistic_and_is_named_in_its_sum(taken, changed):
    scene = scene_of("ffrpg-3e")
    bonuses = {"EVA": 4, "ARM": 8, "M.ARM": 7}
    suit = Item(name="Suit", slot="body", equipped=True, bonuses=bonuses)
    plain = replace(scene.sheet, items={"suit": suit})
    before = statistics_of(scene.book, plain)
    after = statistics_of(scene.book, replace(plain, traits=tuple(taken)))
    moved = [each for each in after if each not in before]
    assert {each.statistic.name: each.value for each in moved} == changed
    assert all(scene.book.traits[key_of(taken[0])].name in each.working for each in moved)


def test_frail_leaves_a_gain_of_one(me, the_gm, draft):
    build(me, draft, **THIEF | {"VIT": 1}, **traits(frail="−2"), hp_die=6, done="")
    roll(me, draft, "knives")
    act(the_gm, f"{draft.campaign.get_absolute_url()}levels/", "level", who=[draft.pk])
    assert "HP 35 → 36" in text(build(me, draft, hp_die=1, roll=""))


def test_an_ambidextrous_sheet_keeps_it_for_no_points_until_it_is_unticked(me, hero_in):
    hero = hero_in("ffrpg", ambidextrous=True, skills={"Swords": 40, "Two Weapons": 40})
    assert "Skill points 180 left" in text(build(me, hero, VIT=5))
    assert (fresh(hero).sheet.ambidextrous, fresh(hero).problems) == (True, [])
    assert "Skill points 140 left" in text(build(me, hero, **traits(ambidextrous="")))


def test_a_gm_edits_a_trait_and_its_effect(me, the_gm, draft):
    row = Trait.objects.of(own_rulebook(draft.campaign)).get(key="hardened")
    url = f"/admin/rules/trait/{row.pk}/change/"

    def edit(**fields):
        return the_gm.post(url, fields_of(the_gm.get(url)) | fields)

    assert "Warrior" in text(edit(prices="Warior: 3"))
    assert edit(**{"effects-0-amount": "Level"}).status_code == 200
    assert edit(prices="Expert: +3", **{"effects-0-amount": "2 * Points"}).status_code == 302
    page = build(me, draft, **THIEF, **traits(hardened="+1"), hp_die=6, roll="")
    assert "+6 for Hardened" in text(page)
