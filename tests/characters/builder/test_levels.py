"""HP and MP dice, starting gil and experience, by FFRPG's worked examples."""

import pytest

from characters.builder.services import create_character
from characters.models import Character
from rules.engine.levels.formulas import worked_out
from rules.engine.levels.rows import Gives
from tests.builds import scene_of
from tests.playing import HTMX, act, build, change, fields_of, fresh, own_rulebook, roll, text

BLUE_MAGE = {"job": "blue-mage", "race": "human", "skill-brawl": 50}
BLUE_MAGE |= {"STR": 6, "VIT": 5, "AGI": 5, "SPD": 8, "MAG": 9, "SPR": 7}


@pytest.fixture
def draft(campaign_in, player):
    return create_character(player, campaign_in("ffrpg-3e"), "Quina")


@pytest.fixture
def thief(me, hero_in):
    """At level 6 with VIT 6, a d8, and 70 HP that were typed in."""
    hero = hero_in("ffrpg-3e", level=6)
    roll(me, hero, "knives", die=60)
    return hero


def sheet(client, character):
    return text(client.get(character.get_absolute_url()))


def history(client, character):
    return text(client.get(f"{character.get_absolute_url()}history/"))


def grant(client, character, **fields):
    url = f"{character.campaign.get_absolute_url()}levels/"
    return act(client, url, **fields_of(client.get(url)) | {"do": "level", **fields})


def take_back(client, character, reason):
    entry = character.entries.filter(reason__startswith=reason).first()
    return act(client, f"{character.get_absolute_url()}history/", "take_back", entry=entry.uuid)


def earn(client, character, xp):
    return change(client, character, "adjust", what="numbers/XP", amount=xp, sign=1)


@pytest.mark.parametrize("typed", [{}, {"hp_die": "6", "mp_die": " 4 "}])
def test_example_16_has_41_hp_and_21_mp(me, draft, load_dice, typed):
    load_dice(*([1] if typed else [6, 4]))
    build(me, draft, **BLUE_MAGE, **typed, done="")
    page = sheet(me, draft)
    assert "HP 41 /41 MP 21 /21" in page
    assert "500 gil" in page
    assert "41 (30, +5 for VIT, d8: 6)" in history(me, draft)


def test_example_20_starts_level_14_with_9000_gil_and_no_dice(me, draft):
    page = text(build(me, draft, **BLUE_MAGE, level=14))
    assert "Availability of 77" in page
    page = sheet(me, draft)
    assert "9,000 gil" in page
    assert f"HP {30 + 5 + 14 * 4 + 13 * 2} /117 MP {10 + 7 + 14 * 4 + 13 * 3} /112" in page


def test_the_tables_of_gil_and_availability_are_the_books():
    scene = scene_of("ffrpg")

    def table(gives, *levels):
        return [worked_out(scene.book, scene.sheet, gives, level).value for level in levels]

    first = [500, 600, 800, 1100, 1500, 2000, 2750, 3500, 4250, 5000]
    assert table(Gives.STARTING_GIL, *range(1, 11)) == first
    assert table(Gives.STARTING_GIL, 20, 21, 30, 40, 99) == [15000, 16500, 30000, 40000, 40000]
    lowest = table(Gives.AVAILABILITY, 1, 10, 11, 20, 30, 40, 50, 64, 65, 99)
    assert lowest == [91, 82, 80, 70, 57, 45, 32, 14, 13, 13]


def test_a_drafts_die_is_cast_once_and_its_hp_follows_vit(me, draft, load_dice):
    url = f"{draft.get_absolute_url()}build/"
    build(me, draft, **BLUE_MAGE)
    stale = fields_of(me.get(url))
    load_dice(1, 1, 8)
    for _ in range(2):
        me.post(url, stale | {"roll": ""}, headers=HTMX)
    assert "cast already" in text(me.post(url, stale | {"roll": "", "hp_die": 8}, follow=True))
    build(me, draft, job="fighter", roll="")
    assert (fresh(draft).sheet.max_hp, fresh(draft).sheet.max_mp) == (43, 0)
    build(me, draft, job="blue-mage", VIT=4, roll="")
    assert "HP 35 /35 MP 18 /18" in sheet(me, draft)


@pytest.mark.parametrize("typed", ["9", "0", "six", "3 4"])
def test_a_die_that_cannot_be_is_refused_and_none_is_cast(me, draft, typed):
    page = build(me, draft, **BLUE_MAGE, hp_die=typed, done="")
    assert page.status_code == 422
    assert (fresh(draft).sheet.level_dice, fresh(draft).sheet.job) == ({}, "blue-mage")


def test_only_a_gm_types_a_die_where_the_campaign_forbids_it(me, the_gm, campaign_in, player):
    draft = create_character(player, campaign_in("ffrpg", typed_dice=False), "Quina")
    assert build(me, draft, **BLUE_MAGE, hp_die=8, roll="").status_code == 422
    build(the_gm, draft, hp_die=8, roll="")
    assert fresh(draft).sheet.max_hp == 43


def test_a_typed_maximum_and_typed_gil_stay(me, draft):
    build(me, draft, **BLUE_MAGE, max_hp=50, gil=0)
    build(me, draft, VIT=4, level=2, done="")
    assert (fresh(draft).sheet.max_hp, fresh(draft).sheet.gil) == (50, 0)


def test_starting_gil_is_given_once_whatever_is_spent(me, draft):
    change(me, draft, "adjust", what="gil/", amount=500, sign=-1)
    build(me, draft, **BLUE_MAGE)
    assert fresh(draft).sheet.gil == 0
    build(me, draft, level=3)
    change(me, draft, "adjust", what="gil/", amount=250, sign=-1)
    build(me, draft, level=1)
    build(me, draft, level=3, gil="")
    assert fresh(draft).sheet.gil == 800 - 750


def test_a_level_adds_its_die_and_half_the_old_vit_however_it_is_taken_back(
    me, the_gm, thief, load_dice
):
    load_dice(6, 1)
    grant(the_gm, thief)
    assert "HP 70 → 79 (d8: 6, +3 for VIT)" in text(build(me, thief, roll="", VIT=8))
    step = text(build(me, thief, STR=7, AGI=11)).partition("What changes")[0]
    assert "EVA 16 → 17" in step
    assert "Damage 6 + d6 → 7 + d6" in step
    assert fresh(thief).sheet.max_hp == 70
    build(me, thief, VIT=8, done="")
    assert "Maximum HP: 70 → 79 (d8: 6, +3 for VIT)" in history(me, thief)
    take_back(me, thief, "Advanced")
    take_back(the_gm, thief, "Granted")
    grant(the_gm, thief)
    build(me, thief, done="")
    assert "HP 79 /79" in sheet(me, thief)


@pytest.mark.parametrize(("meanwhile", "hp"), [("confirmed", 79), ("withdrawn", 70)])
def test_a_stale_level_up_adds_nothing(me, the_gm, thief, load_dice, meanwhile, hp):
    load_dice(6)
    grant(the_gm, thief)
    url = f"{thief.get_absolute_url()}build/"
    stale = fields_of(me.get(url))
    if meanwhile == "confirmed":
        build(me, thief, done="")
    else:
        take_back(the_gm, thief, "Granted")
    me.post(url, stale | {"done": ""})
    assert fresh(thief).sheet.max_hp == hp


def test_two_levels_granted_to_a_draft_add_to_its_first_hp_once(me, the_gm, draft, load_dice):
    load_dice(6, 4, 2)
    build(me, draft, **BLUE_MAGE, done="")
    for _ in range(2):
        grant(the_gm, draft)
    for fields in ({"roll": ""}, {"done": ""}, {"done": ""}):
        build(me, draft, **fields)
    found = fresh(draft).sheet
    assert (found.max_hp, found.max_mp, found.gil) == (41 + 2 * 4, 21 + 2 * 5, 500)


def test_a_level_spends_its_xp_and_the_surplus_carries_over(me, the_gm, draft):
    build(me, draft, **BLUE_MAGE | {"job": "thief"})
    table = draft.campaign.get_absolute_url()
    earn(me, draft, 499)
    assert "XP 499 /500" in sheet(me, draft)
    assert "Ready to level" not in sheet(me, draft) + text(the_gm.get(table))
    earn(me, draft, 121)
    assert "Ready to level" in sheet(me, draft)
    assert "Quina is ready for level 2" in text(the_gm.get(table))
    url = f"{table}levels/"
    stale = fields_of(the_gm.get(url)) | {"do": "level"}
    grant(the_gm, draft)
    assert act(the_gm, url, **stale).status_code == 422
    assert "XP 120 /1000" in sheet(me, draft)
    take_back(the_gm, draft, "Granted")
    assert "XP 620 /500" in sheet(me, draft)
    grant(the_gm, draft, free="on")
    grant(the_gm, draft)
    assert "XP 620 /1500" in sheet(me, draft)


@pytest.mark.parametrize(("total", "left"), [("on", 2640), ("", 10140)])
def test_xp_kept_by_hand_is_asked_about_before_any_is_spent(me, the_gm, hero_in, total, left):
    hero = hero_in("ffrpg", level=6, numbers={"xp": 10140})
    assert "Ready to level" not in sheet(me, hero)
    grant(the_gm, hero)
    assert fresh(hero).sheet.numbers == {"xp": 10140}
    take_back(the_gm, hero, "Granted")
    act(me, hero.get_absolute_url(), "settle_xp", seen=10140, total=total)
    assert f"XP {left} /3000" in sheet(me, hero)
    take_back(me, hero, "Counted")
    assert "10140 XP a running total" in sheet(me, hero)


def test_a_zodiac_gm_enters_the_formulas_once(me, the_gm, campaign, load_dice):
    book = own_rulebook(campaign)
    url = f"/admin/rules/levelformula/add/?rulebook={book.pk}"

    def add(gives, formula):
        sent = fields_of(the_gm.get(url)) | {"gives": gives, "formula": formula}
        return the_gm.post(url, sent).status_code

    assert [add("starting_hp", "5 * VIT + 2d6"), add("starting_gil", "300")] == [302, 302]
    assert [add("xp", "100 * Level"), add("xp", "7"), add("availability", "d6")] == [302, 200, 200]
    act(me, f"{campaign.get_absolute_url()}characters/new/", "new_character", name="Bob")
    hero = Character.objects.get()
    load_dice(2, 5)
    assert "HP 57 (50 for VIT, 2d6: 2, 5)" in text(build(me, hero, VIT=10, roll=""))
    page = sheet(me, hero)
    assert "HP 57 /57 XP 0 /100" in page
    assert "300 gil" in page
