"""Text that could be read two ways is asked about or listed, and never guessed."""

from dataclasses import replace

import pytest

from characters.files.forum_text import as_bbcode, as_markdown, post_of
from characters.files.imports import arrive
from rules.shipped.files import shipped_rulebook
from tests.characters.files.pasting import items, options, paste

D12 = "zodiac-d12"


def read(text, system="ffrpg", **answers):
    stats = "STR 10, MAG 5, VIT 10, SPR 5, AGI 10" + ", SPD 5" * (system == "ffrpg")
    return paste(f"Name: Kes\n{stats}\n{text}", system, **answers)


@pytest.mark.parametrize(
    "text",
    [
        "Mythril Sword, Level 4, 800 G",
        "Techs\nCure, level 2",
        "Techs\nLevel 2: Cure",
        "Techs\nCure\nLevel 2\n200 G",
        "Equipment\nMythril Sword\nLevel 4\n800 G\nRope",
        "Cure, MP 5, Level 2",
        '[quote="GM"]Remember: max Swords 50, Level 2, 500 gil[/quote]',
    ],
)
def test_the_level_and_price_of_something_else_are_not_the_characters(text):
    alone, before = read(text, D12), read(f"{text}\n\nLevel: 7\nGil: 25", D12)
    assert (alone.sheet.level, alone.sheet.gil, alone.sheet.mp) == (1, 0, 0)
    assert options(alone)
    assert (before.sheet.level, before.sheet.gil) == (7, 25)


def test_a_doubted_level_counts_once_it_is_chosen():
    assert read("The Bold, Level 4", Bold="Level 4").sheet.level == 4


def test_a_misspelt_skill_casts_no_doubt_on_the_next():
    got = read("Swrods 50, Axes 30")
    assert (got.sheet.skills, options(got)) == ({"axes": 30}, [(["Swords"], "")])


def test_a_level_after_a_skill_is_the_skills():
    got = read("Swim, level 3", D12)
    assert (got.sheet.level, got.sheet.skills) == (1, {"swim": 3})
    assert (options(got), got.rest) == ([], "")


@pytest.mark.parametrize(
    ("above", "asked"),
    [
        ("Inventory\n- Potion x3", 1),
        ("Status Effects:\nNone", 0),
        ("Statuses\nPoison 2", 1),
        ("Notes:\nShe is shy.", 1),
        ("Notes:\nShe is shy.\n\n[b]Trained skills[/b]", 0),
        ("Inventory\nRope\nMy best skills", 0),
    ],
)
def test_skills_below_another_list_are_skills(above, asked):
    got = read(f"{above}\nSwords: 50\nStealth: 40")
    assert (got.sheet.skills, len(options(got))) == ({"swords": 50, "stealth": 40}, asked)
    assert "Swords" not in f"{items(got)} {got.sheet.statuses} {got.sheet.notes}"


def test_an_item_named_like_a_skill_can_stay_an_item():
    got = read("Inventory\nKnives: 3\nRope", Knives="")
    assert (items(got), got.sheet.skills) == ([("Knives", 3, ""), ("Rope", 1, "")], {})


@pytest.mark.parametrize("write", [as_bbcode, as_markdown])
def test_a_status_named_like_a_skill_survives_copying(write):
    book = shipped_rulebook("ffrpg")
    sheet = replace(read("").sheet, statuses={"Stealth": 2}, numbers={"Swords": 3})
    back = arrive(write(post_of("Kes", sheet, book)), book)
    assert (back.sheet.statuses, back.sheet.numbers) == (sheet.statuses, sheet.numbers)
    assert options(back) == []


@pytest.mark.parametrize(
    "text",
    [
        "[s]Acting 30[/s]\nSwords 50",
        "- ~~Acting 30~~\nSwords 50",
        "[s]Swords 40[/s] Swords 50",
        "Swords ~~40~~ 50",
        "Swords [STRIKE]40[/STRIKE] 50",
        "[s]Acting 30\n[b]Axes[/b] 20[/s]\nSwords 50",
    ],
)
def test_struck_out_text_is_listed_and_not_read(text):
    got = read(text)
    assert (got.sheet.skills, options(got)) == ({"swords": 50}, [])
    assert got.rest.startswith("Struck out: ")


@pytest.mark.parametrize("heading", ["Untagged", "Other", "Untrained", "The rest (15%)"])
def test_an_unknown_heading_ends_a_list_of_choices(heading):
    got = read(f"Secondary\nHeal 36%\n{heading}\nStealth 22%", "boogey")
    assert (got.sheet.secondary, got.sheet.carried) == (("heal",), {})


def test_a_skill_too_low_for_its_heading_is_asked_about():
    text = "Secondary\nHeal 36%\nStealth 22%"
    got = read(text, "boogey")
    assert (got.sheet.secondary, options(got)) == (("heal",), [(["Secondary"], "")])
    assert read(text, "boogey", Stealth="Secondary").sheet.carried == {"stealth": -15}


def test_a_near_miss_of_the_free_language_is_asked_about():
    free = "Language (Common Tongue)"
    got = read("Language (Comon Tongue) 50")
    assert (got.sheet.skills, options(got)) == ({}, [([free], free)])
    assert read("Language (Comon Tongue) 50", Comon="").sheet.skills == {
        "language:Comon Tongue": 50
    }


@pytest.mark.parametrize("more", ["Age: 19  Height: 5'6\"", "Eye colour: grey", "Age 19"])
def test_a_name_ends_where_the_next_fact_begins(more):
    got = paste(f"Name: Kes Vane  {more}\nSTR 10")
    assert (got.name, got.rest) == ("Kes Vane", " ".join(more.split()))


@pytest.mark.parametrize("text", ["Thief (Level 4)", "Thief Level 4", "Thief - Lv. 4"])
def test_a_job_is_read_with_its_level(text):
    got = read(f"Job: {text}")
    assert (got.sheet.job, got.sheet.level, got.rest) == ("thief", 4, "")


def test_an_items_level_and_price_are_its_note():
    got = read("Equipment\nMythril Sword, Level 4, 800 G", D12)
    assert items(got) == [("Mythril Sword", 1, "Level 4, 800 G")]
    assert (got.sheet.level, got.sheet.gil) == (1, 0)


def test_age_and_weight_are_not_languages():
    got = read("Languages:\nElvish 40\nAge 19\nWeight 120")
    assert (got.sheet.skills, got.rest) == ({"language:Elvish": 40}, "Age 19\nWeight 120")


def test_a_number_in_brackets_is_offered_as_the_maximum():
    got = read("HP: 45 (60)")
    assert (got.sheet.hp, got.sheet.max_hp, options(got)) == (45, 60, [(["45/60"], "45/60")])


@pytest.mark.parametrize("text", ["HP 120/100", "HP 120\nMax HP 100"])
def test_hp_above_its_maximum_is_asked_about(text):
    got, chosen = read(text), read(text, HP="100/120").sheet
    assert (got.sheet.max_hp, got.rest) == (0, "HP 120/100")
    assert (chosen.hp, chosen.max_hp) == (100, 120)
