"""Levels, spending points afterwards, a GM's awards, and Frogg's growth."""

import pytest

from tests.builds import BUILDS
from tests.playing import (
    HTMX,
    act,
    add_character,
    amend,
    ask,
    build,
    change,
    check_url,
    confirm,
    fields_of,
    fresh,
    last_roll,
    pass_days,
    roll,
    text,
)


def grant(client, *characters, **fields):
    url = f"{characters[0].campaign.get_absolute_url()}levels/"
    return act(client, url, "level", who=[character.pk for character in characters], **fields)


def award(client, character, what, amount):
    url = f"{character.get_absolute_url()}manage/"
    return act(client, url, "award", what=what, amount=amount, reason="Read a book")


@pytest.fixture
def veteran_in(me, hero_in):
    """A character whose first roll has ended its draft."""

    def veteran_in(system, **changes):
        hero = hero_in(system, **changes)
        roll(me, hero, "acrobatics", die=12 if system == "zodiac-d12" else 94)
        return hero

    return veteran_in


def test_a_level_guides_the_player_with_ratings_before_and_after(me, the_gm, veteran_in):
    bob = veteran_in("boogey")
    grant(the_gm, bob, stat_points=5)
    assert "has reached level 2" in text(me.get("/"))
    choices = {"STR": 15, "max_hp": 85, "support-toughness": "on"}
    assert "Athletics 47% → 53%" in text(build(me, bob, **choices))
    assert fresh(bob).sheet.attributes["STR"] == 10
    build(me, bob, done="", **choices)
    page = text(me.get(bob.get_absolute_url()))
    assert "HP 85 /85" in page
    assert "Athletics Tagged 53%" in page
    assert "See what it brings" not in page


def test_the_gms_stat_points_are_remembered_and_cannot_be_overspent(me, the_gm, veteran_in):
    bob = veteran_in("boogey")
    assert fields_of(grant(the_gm, bob, stat_points=3))["stat_points"] == ["3"]
    assert "only 28 allowed" in text(build(me, bob, STR=14, done=""))


def test_a_level_for_the_party_is_granted_once_and_can_be_undone(the_gm, other_player, veteran_in):
    bob = veteran_in("boogey")
    nyx = add_character(bob.campaign, other_player, BUILDS["boogey"], name="Nyx")
    token = "0" * 32
    grant(the_gm, bob, nyx, stat_points=2, token=token)
    page = grant(the_gm, bob, nyx, stat_points=2, token=token)
    assert [fresh(c).sheet.level for c in (bob, nyx)] == [2, 2]
    act(the_gm, page.wsgi_request.path, "take_back", entry=fields_of(page)["entry"])
    assert [fresh(c).sheet.level for c in (bob, nyx)] == [1, 1]


def test_a_support_skill_comes_only_with_a_level(me, veteran_in):
    page = text(build(me, veteran_in("boogey"), done="", **{"support-lucky": "on"}))
    assert "comes with a new level" in page


def test_later_mag_adds_no_lore_tag(me, the_gm, veteran_in):
    bob = veteran_in("boogey")
    grant(the_gm, bob, stat_points=5)
    assert "Lore tags: 3 used" in text(
        build(me, bob, MAG=10, done="", **{"skill-arcana": "tagged"})
    )


def test_a_veteran_made_above_level_one_can_spend_the_next_levels_points(me, the_gm, veteran_in):
    hero = veteran_in(
        "boogey", level=9, attributes=dict.fromkeys(BUILDS["boogey"]["attributes"], 30)
    )
    grant(the_gm, hero, stat_points=4)
    assert "Stat points 4 left" in text(build(me, hero))


def test_sl_two_to_three_sent_twice_spends_five_points_once(me, veteran_in):
    hero = veteran_in("zodiac-d12", skills={"Hide": 2})
    url = f"{hero.get_absolute_url()}build/"
    form = fields_of(me.get(url)) | {"skill-hide": 3, "done": ""}
    for _ in range(2):
        me.post(url, form, headers=HTMX)
    assert "Skill points 6 left" in text(me.get(url))
    assert hero.entries.filter(kind="edit").count() == 1


def test_a_purchase_can_be_taken_back_until_the_next_roll(me, veteran_in):
    hero = veteran_in("zodiac-d12", skills={"Hide": 2})
    build(me, hero, done="", **{"skill-hide": 3})
    url = f"{hero.get_absolute_url()}history/"
    act(me, url, "take_back", entry=fields_of(me.get(url))["entry"])
    assert fresh(hero).sheet.skills == {"hide": 2}


def test_training_bought_later_gives_two_stat_points(me, the_gm, veteran_in):
    hero = veteran_in("zodiac-d12")
    grant(the_gm, hero, stat_points=0)
    page = text(build(me, hero, **{"skill-training": 1}))
    assert "Stat points 2 left Skill points 3 left" in page


def test_an_ffrpg_level_brings_two_pools_and_an_attribute_point(me, the_gm, veteran_in):
    hero = veteran_in("ffrpg")
    grant(the_gm, hero)
    page = text(build(me, hero))
    assert "Attribute points 1 left Skill points 158 left Lore and Language points 126 left" in page
    build(me, hero, AGI=11, done="", **{"skill-knives": 52})
    assert "Knives 52" in text(me.get(hero.get_absolute_url()))


def test_an_award_shows_in_the_breakdown_with_its_reason(me, the_gm, hero_in):
    hero = hero_in("frogg")
    award(the_gm, hero, "growth/arcana", 4)
    assert "Growth +4 Rating 55" in text(me.get(check_url(hero, "arcana")))
    assert "Read a book Arcana growth +4" in text(me.get(f"{hero.get_absolute_url()}history/"))
    assert award(me, hero, "growth/arcana", 4).status_code == 403


def test_an_awarded_attribute_costs_the_player_nothing(me, the_gm, veteran_in):
    bob = veteran_in("boogey")
    award(the_gm, bob, "attributes/STR", 5)
    assert "Stat points 0 left" in text(build(me, bob))
    assert "Athletics Tagged 48%" in text(me.get(bob.get_absolute_url()))


@pytest.mark.parametrize(("margin", "growth"), [(20, 0), (21, 1), (40, 1), (41, 2)])
def test_growth_lands_with_the_roll(me, hero_in, margin, growth):
    hero = hero_in("frogg")
    roll(me, hero, "athletics", die=47 - margin)
    assert f"Athletics Tagged {47 + growth}%" in text(me.get(hero.get_absolute_url()))


@pytest.mark.parametrize(("setting", "growth"), [(False, {}), (True, {"athletics": 3})])
def test_a_roll_that_the_gm_asks_for_grows_only_by_the_setting(
    me, the_gm, hero_in, setting, growth
):
    hero = hero_in("frogg", {"asked_rolls_grow": setting})
    ask(the_gm, hero.campaign, "athletics", hero)
    roll(me, hero, "athletics", die=1)
    assert fresh(hero).sheet.growth == growth


def test_one_tap_takes_a_rolls_growth_back(me, the_gm, hero_in):
    hero = hero_in("frogg")
    roll(me, hero, "athletics", die=1)
    assert "Remove growth" in text(the_gm.get(hero.campaign.get_absolute_url()))
    amend(the_gm, "growth", state="asked")
    assert fresh(hero).sheet.growth == {}


def test_the_gm_sees_growth_by_day_with_the_difficulties_chosen(me, the_gm, hero_in):
    hero = hero_in("frogg")
    for die in (5, 5, 99):
        roll(me, hero, "athletics", task="very-easy", die=die)
    roll(me, hero, "heal", die=1)
    pass_days(the_gm, hero.campaign)
    roll(me, hero, "athletics", die=99)
    page = text(the_gm.get(f"{hero.campaign.get_absolute_url()}levels/"))
    assert "2 Fiddlewick +0 Standard × 1 1 Fiddlewick +7 Very Easy × 3, Standard × 1" in page


def test_growth_can_wait_for_approval_of_many_at_once(me, the_gm, hero_in):
    hero = hero_in("frogg", {"growth_needs_approval": True})
    for skill in ("athletics", "heal", "insight"):
        roll(me, hero, skill, die=1)
    assert fresh(hero).sheet.growth == {}
    url = f"{hero.campaign.get_absolute_url()}levels/"
    insight, *others = fields_of(the_gm.get(url))["roll"]
    act(the_gm, url, "growth", roll=others, state="given")
    assert "Growth to approve" not in text(
        act(the_gm, url, "growth", roll=insight, state="dismissed")
    )
    assert fresh(hero).sheet.growth == {"athletics": 3, "heal": 3}


def test_each_level_has_one_level_roll_and_never_the_same_skill_twice_running(me, the_gm, hero_in):
    hero = hero_in("frogg")
    roll(me, hero, "athletics", "level-roll", die=99)
    assert roll(me, hero, "heal", "level-roll").status_code == 422
    grant(the_gm, hero, stat_points=0)
    assert roll(me, hero, "athletics", "level-roll").status_code == 422
    assert roll(me, hero, "arcana", "level-roll").status_code == 422
    roll(me, hero, "heal", "level-roll", die=1, task="very-easy")
    assert last_roll().prepared.difficulty is None
    assert fresh(hero).sheet.growth == {"athletics": 1, "heal": 4}


def test_a_level_granted_to_a_draft_keeps_its_stat_points(me, the_gm, bob):
    grant(the_gm, bob, stat_points=4)
    assert "Stat points 4 left" in text(build(me, bob))
    roll(me, bob, "athletics")
    assert "Stat points 4 left" in text(build(me, bob))


def test_a_second_level_during_an_advance_loses_no_choice(me, the_gm, veteran_in):
    bob = veteran_in("boogey")
    grant(the_gm, bob, stat_points=2)
    url = f"{bob.get_absolute_url()}build/"
    form = fields_of(me.get(url))
    grant(the_gm, bob, stat_points=2)
    me.post(url, form | {"STR": 12, "done": ""})
    sheet = fresh(bob).sheet
    assert (sheet.attributes["STR"], sheet.level, sheet.level_ups) == (12, 3, 1)


def take_back(client, character, reason):
    entry = character.entries.filter(reason__startswith=reason).first()
    return act(client, f"{character.get_absolute_url()}history/", "take_back", entry=entry.uuid)


def test_undoing_a_level_voids_its_level_roll(me, the_gm, hero_in):
    hero = hero_in("frogg")
    roll(me, hero, "athletics", "level-roll", die=99)
    before = fresh(hero).sheet
    grant(the_gm, hero, stat_points=2)
    roll(me, hero, "heal", "level-roll", die=1)
    confirm(the_gm, take_back(the_gm, hero, "Granted"))
    assert (fresh(hero).sheet, last_roll().voided) == (before, True)


@pytest.mark.parametrize(("damage", "hp"), [(10, 60), (80, 1), (85, 0)])
@pytest.mark.parametrize("who", ["me", "the_gm"])
def test_an_advance_can_be_taken_back_after_damage_and_a_level_roll(
    request, me, the_gm, veteran_in, who, damage, hp
):
    hero = veteran_in("frogg")
    grant(the_gm, hero, stat_points=2)
    build(me, hero, STR=12, max_hp=85, done="")
    change(request.getfixturevalue(who), hero, "adjust", what="hp/", amount=damage, sign=-1)
    roll(me, hero, "athletics", "level-roll", die=99)
    assert take_back(me, hero, "Advanced").status_code == 200
    sheet = fresh(hero).sheet
    assert (sheet.attributes["STR"], sheet.hp, sheet.max_hp, sheet.level_ups) == (10, hp, 70, 1)


def test_a_purchase_that_a_later_one_depends_on_is_not_taken_back(me, the_gm, veteran_in):
    hero = veteran_in("zodiac-d12")
    grant(the_gm, hero, stat_points=0)
    build(me, hero, done="", **{"skill-training": 1})
    build(me, hero, STR=12, done="")
    assert take_back(me, hero, "Advanced").status_code == 422
    assert fresh(hero).sheet.skills["training"] == 1


@pytest.mark.parametrize(
    ("system", "changes"),
    [
        ("zodiac-d12", {"skills": {"Swim": 6}}),
        ("boogey", {"attributes": BUILDS["boogey"]["attributes"] | {"STR": 14}}),
        ("ffrpg", {"skills": {"Knives": 70}}),
        ("ffrpg", {"race": "Elf"}),
    ],
)
def test_what_the_gm_allowed_stays_allowed_after_a_level(me, the_gm, hero_in, system, changes):
    hero = hero_in(system, **changes)
    grant(the_gm, hero, stat_points=1)
    assert 'id="problems"' not in me.get(hero.get_absolute_url()).text
    assert 'class="error"' not in build(me, hero).text
    assert roll(me, hero, "acrobatics").status_code == 200


def test_an_allowance_does_not_cover_going_further(me, hero_in):
    hero = hero_in("zodiac-d12", skills={"Swim": 6})
    build(me, hero, **{"skill-swim": 7})
    assert roll(me, hero, "acrobatics").status_code == 422


@pytest.mark.parametrize("level", [1, 9])
@pytest.mark.parametrize("points", [0, 4])
def test_a_draft_spends_no_more_stat_points_than_it_was_granted(me, the_gm, hero_in, level, points):
    strength = 10 if level == 1 else 40
    hero = hero_in(
        "boogey", level=level, attributes=BUILDS["boogey"]["attributes"] | {"STR": strength}
    )
    grant(the_gm, hero, stat_points=points)
    build(me, hero, STR=strength + points + 1, done="")
    assert roll(me, hero, "athletics").status_code == 422
    build(me, hero, STR=strength + points, done="")
    assert roll(me, hero, "athletics").status_code == 200


def test_a_reopened_build_is_held_to_its_stat_points(me, the_gm, veteran_in):
    bob = veteran_in("boogey")
    grant(the_gm, bob, stat_points=4)
    act(the_gm, f"{bob.get_absolute_url()}manage/", "reopen")
    build(me, bob, STR=15)
    assert roll(me, bob, "athletics").status_code == 422


def test_history_gives_a_free_rating_as_a_number(me, veteran_in):
    hero = veteran_in("ffrpg")
    build(me, hero, done="", **{"skill-awareness": 35})
    page = text(take_back(me, hero, "Spent"))
    assert "Awareness: 30 → 35" in page
    assert "Awareness: 35 → 30" in page
