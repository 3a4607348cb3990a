"""Building a character, from the first choice to the first roll."""

from uuid import uuid4

import pytest
from bs4 import BeautifulSoup

from characters.builder.services import create_character
from characters.models import Character
from tests.playing import HTMX, act, build, change, fields_of, fresh, hidden, roll, text

BOB = {
    "STR": 10,
    "MAG": 5,
    "VIT": 10,
    "SPR": 5,
    "AGI": 10,
    **{f"skill-{key}": "tagged" for key in ("acrobatics", "athletics", "endurance", "nature")},
    **{f"skill-{key}": "secondary" for key in ("heal", "insight", "perception")},
}
THIEF = {"job": "thief", "race": "human", "skill-knives": 40}


def part(response, selector):
    found = BeautifulSoup(response.text, "html.parser").select(selector)
    return " ".join(" ".join(each.text for each in found).split())


@pytest.fixture
def draft_in(campaign_in, player):
    return lambda system: create_character(player, campaign_in(system), "Draft")


def test_choices_left_and_ratings_follow_each_choice(me, draft_in):
    page = text(build(me, draft_in("boogey"), **BOB))
    assert (
        "Stat points 0 left Tagged skills 0 left Secondary skills 0 left Lore tags 1 left" in page
    )
    assert "Athletics 47%" in page
    assert "Nature 51%" in page


def test_the_draft_saves_itself(me, draft_in):
    draft = draft_in("boogey")
    build(me, draft, name="Sir Bob", max_hp=70, gil="1,200", **BOB)
    page = text(me.get(draft.get_absolute_url()))
    assert "HP 70 /70" in page
    assert "1,200 gil" in page
    assert fresh(draft).name == "Sir Bob"


@pytest.mark.parametrize(
    ("system", "choices", "rule"),
    [
        ("boogey", {"STR": 16}, "STR is 16, but at level 1 no stat passes 15."),
        (
            "boogey",
            {**BOB, "skill-stealth": "tagged"},
            "Tagged skills: 4 used, but only 3 allowed.",
        ),
        ("zodiac-d12", {"skill-hide": 4}, "Skill points: 16 used, but only 15 allowed."),
        ("ffrpg", {**THIEF, "skill-traps": 51}, "Traps is 51, but the most at level 1 is 50."),
        ("ffrpg", {**THIEF, "skill-knives": ""}, "At least one weapon skill is required."),
    ],
)
def test_an_illegal_choice_names_its_rule_and_stops_the_first_roll(
    me, draft_in, system, choices, rule
):
    draft = draft_in(system)
    assert rule in text(build(me, draft, **choices))
    assert rule in text(roll(me, draft, "acrobatics"))
    assert not draft.rolls.exists()


def test_the_gm_may_allow_a_problem_but_a_player_may_not(me, the_gm, draft_in):
    draft = draft_in("boogey")
    build(me, draft, STR=16)
    url = draft.get_absolute_url()
    page = BeautifulSoup(the_gm.get(url).text, "html.parser")
    seen = page.select_one('form:has([value="allow"]) [name="seen"]')["value"]
    assert act(me, url, "allow", seen=seen).status_code == 403
    act(the_gm, url, "allow", seen=seen)
    assert roll(me, draft, "athletics").status_code == 200


def test_allowing_one_problem_does_not_allow_a_worse_one(me, the_gm, draft_in):
    draft = draft_in("boogey")
    build(me, draft, STR=16)
    url = draft.get_absolute_url()
    act(the_gm, url, "allow", seen=hidden(me.get(url), "seen"))
    build(me, draft, STR=20)
    assert roll(me, draft, "athletics").status_code == 422


def test_the_first_roll_ends_the_draft_until_the_gm_reopens_it(me, the_gm, draft_in):
    draft = draft_in("boogey")
    build(me, draft, **BOB)
    roll(me, draft, "athletics")
    assert "cannot go down" in text(build(me, draft, STR=3, done=""))
    act(the_gm, f"{draft.get_absolute_url()}manage/", "reopen")
    build(me, draft, STR=3)
    assert fresh(draft).sheet.attributes["STR"] == 3


def test_a_form_from_before_another_save_changes_only_what_was_touched(me, the_gm, draft_in):
    draft = draft_in("zodiac-d12")
    url = f"{draft.get_absolute_url()}build/"
    stale = fields_of(me.get(url))
    build(the_gm, draft, name="Odile", gil=300, **{"skill-hide": 2})
    response = me.post(url, stale | {"VIT": 12}, headers=HTMX)
    sheet = fresh(draft).sheet
    assert (sheet.attributes["VIT"], sheet.skills, sheet.gil) == (12, {"hide": 2}, 300)
    assert fresh(draft).name == "Odile"
    assert "has changed elsewhere too" in text(response)


def test_a_stale_form_cannot_overwrite_someone_elses_choice(me, the_gm, draft_in):
    draft = draft_in("zodiac-d12")
    url = f"{draft.get_absolute_url()}build/"
    stale = fields_of(me.get(url))
    build(the_gm, draft, STR=9)
    assert "changed elsewhere too" in text(me.post(url, stale | {"STR": 4}, follow=True))
    assert fresh(draft).sheet.attributes["STR"] == 9


def test_a_save_whose_reply_was_lost_does_not_block_the_next(me, draft_in):
    draft = draft_in("zodiac-d12")
    url = f"{draft.get_absolute_url()}build/"
    form = fields_of(me.get(url))
    for strength in (5, 6):
        assert "HX-Redirect" not in me.post(url, form | {"STR": strength}, headers=HTMX)
    assert fresh(draft).sheet.attributes["STR"] == 6


def test_a_character_may_start_above_level_one(me, draft_in):
    draft = draft_in("zodiac-d12")
    page = text(build(me, draft, level=5, STR=30, **{"skill-hide": 5}))
    assert "Skill points 2 left" in page
    assert roll(me, draft, "acrobatics").status_code == 200


def test_training_gives_stat_points_at_creation(me, draft_in):
    assert "Stat points 29 left" in text(build(me, draft_in("zodiac-d12"), **{"skill-training": 2}))


def test_specialisations_coexist_and_a_respelling_is_the_same_one(me, draft_in):
    draft = draft_in("ffrpg")
    build(me, draft, add="lore", **{"add-lore": "Magic"})
    build(me, draft, add="lore", **{"add-lore": "Military", "skill-lore:Magic": 35})
    build(me, draft, add="lore", **{"add-lore": " magic "})
    assert fresh(draft).sheet.skills == {"lore:Magic": 35, "lore:Military": 20}


def test_a_blank_specialisation_is_refused(me, draft_in):
    draft = draft_in("ffrpg")
    response = build(me, draft, add="lore", **{"add-lore": "  "})
    assert "Lore needs a specialisation" in text(response)
    assert fresh(draft).sheet.skills == {}


def test_a_half_typed_specialisation_is_not_saved(me, draft_in):
    draft = draft_in("ffrpg")
    build(me, draft, **{"add-lore": "Mag"})
    assert fresh(draft).sheet.skills == {}


def test_the_job_proposes_an_affinity_that_can_be_changed(me, draft_in):
    draft = draft_in("ffrpg")
    assert "Skill points 195 left" in text(build(me, draft, **THIEF, **{"skill-traps": 50}))
    page = text(build(me, draft, job_affinity="", affinities=["weapon"]))
    assert "Skill points 190 left" in page


@pytest.mark.parametrize("typed", ["ten", "1.5", "1.000", "-4", "9" * 5000, "1e3"])
def test_a_bad_number_gets_a_message_beside_it_and_holds_up_no_other_choice(me, draft_in, typed):
    draft = draft_in("boogey")
    response = build(me, draft, STR=typed, MAG=9)
    assert "from 0 to 999" in part(response, "#row-STR .error")
    assert [fresh(draft).sheet.attributes[name] for name in ("STR", "MAG")] == [3, 9]


def test_choices_go_on_saving_while_a_box_stays_unreadable(me, hero_in):
    hero = hero_in("boogey", support=["Natural Resistance (Fire)"])
    slips = {"max_hp": "50/50", "name": "", "support-natural-resistance": "x" * 301}
    page = build(me, hero, **slips, MAG=6)
    me.post(page.wsgi_request.path, fields_of(page) | {"MAG": 7}, headers=HTMX)
    saved = fresh(hero)
    assert (saved.name, saved.sheet.max_hp, saved.sheet.attributes["MAG"]) == ("Sir Bob", 70, 7)
    assert saved.sheet.support == hero.sheet.support


@pytest.mark.parametrize(("first", "wins"), [("the_gm", "tagged"), ("me", "secondary")])
def test_two_forms_cannot_make_a_skill_both_tagged_and_secondary(
    me, draft_in, request, first, wins
):
    draft = draft_in("boogey")
    url = f"{draft.get_absolute_url()}build/"
    stale = fields_of(me.get(url))
    build(request.getfixturevalue(first), draft, **{"skill-heal": "tagged"})
    me.post(url, stale | {"skill-heal": "secondary"})
    sheet = fresh(draft).sheet
    assert [part for part in ("tagged", "secondary") if "heal" in getattr(sheet, part)] == [wins]


def test_a_solo_character_is_private_and_made_once(me, client_for, outsider, rulebooks):
    form = {"name": "Wanderer", "system": "frogg", "token": uuid4()}
    me.post("/characters/new/", form)
    me.post("/characters/new/", form)
    character = Character.objects.get()
    assert client_for(outsider).get(character.get_absolute_url()).status_code == 404
    assert "Success" in text(roll(me, character, "athletics", die=3))


def test_a_gms_gift_is_not_overwritten_from_an_older_tab(me, the_gm, bob):
    url = f"{bob.get_absolute_url()}build/"
    older = fields_of(me.get(url))
    change(the_gm, bob, "adjust", what="gil/", amount=100, sign=1)
    build(me, bob, STR=9)
    assert "HX-Redirect" in me.post(url, older | {"gil": 450}, headers=HTMX)
    assert fresh(bob).sheet.gil == 600


def test_a_broken_limit_is_beside_its_skill_and_marks_its_step(me, draft_in):
    page = build(me, draft_in("ffrpg"), **THIEF, **{"skill-traps": 51})
    assert "51" in part(page, "details[open] #row-skill-traps .error")
    assert "51" in part(page, "#step-basics .tally .error")
    assert part(page, "#step-basics .steps .bad").startswith("Skills")
    assert part(page, "#row-skill-knives .error") == ""


def test_what_a_blank_draft_lacks_waits_for_the_review(me, draft_in):
    page = build(me, draft_in("ffrpg"))
    assert part(page, ".tally .error") == ""
    assert "weapon" in part(page, "#step-review #problems")


def test_owned_skills_come_first_and_no_row_moves_until_a_reload(me, hero_in):
    hero, unfolded = hero_in("zodiac-d12"), "#list-step-skills > ul label"
    page = build(me, hero, **{"skill-swim": 1, "skill-acrobatics": ""})
    assert part(page, unfolded) == "Acrobatics Craft Item Pick Pocket"
    assert part(build(me, hero), unfolded) == "Craft Item Pick Pocket Swim"
