"""Sheets as people post them. The percentages are worked from the books' formulas."""

import pytest

from characters.files.export import to_file
from rules.engine.checks import Scene
from rules.engine.errors import Refused
from rules.engine.skill_lines import ratings
from rules.engine.systems import SYSTEMS
from rules.shipped.files import shipped_rulebook
from tests.builds import sheet_of
from tests.characters.files.pasting import POSTS, options, paste

STATS = "STR 10, MAG 5, VIT 10, SPR 5, AGI 10\n"


def test_sir_bobs_stat_block_is_sir_bob():
    bob = paste((POSTS / "sir-bob.txt").read_text(), "boogey")
    assert (bob.name, bob.sheet) == ("Sir Bob of Manwich", sheet_of(shipped_rulebook("boogey")))
    assert options(bob) == []
    assert "under his 47% in Athletics" in bob.rest


def test_a_forum_post_is_read_and_what_is_left_is_kept():
    kessa = paste((POSTS / "kessa.txt").read_text(), Lockpiking="Lockpicking")
    file = to_file(kessa.name, kessa.sheet, shipped_rulebook("ffrpg"))
    assert (file.name, file.level, file.race, file.job) == ("Kessa Vane", 3, "Mithra", "Thief")
    assert file.attributes == {"STR": 6, "VIT": 6, "AGI": 12, "SPD": 8, "MAG": 4, "SPR": 6}
    assert (file.hp, file.max_hp, file.gil) == (61, 70, 1250)
    assert file.skills == {
        "Knives": 54,
        "Lockpicking": 50,
        "Stealth": 44,
        "Escape": 30,
        "Pickpocket": 25,
        "Streetwise": 20,
        "Lore (Monsters)": 30,
        "Lore (Thieves' Guilds)": 25,
        "Awareness": 30,
        "Language (Common Tongue)": 50,
        "Language (Bahsa Mithra)": 40,
    }
    items = {item.name: item.quantity for item in file.items}
    assert items == {"Dagger": 2, "Potion": 3, "Rope": 1}
    assert kessa.doubts.rest == [
        "Player name: Tom",
        "Age: 24",
        "She spent her youth riding 3 days at a time between towns.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Swords 50",
        "* **Swords:** 50",
        "[b]Swords[/b] - 50",
        "[COLOR=#f00][B]swords[/B][/COLOR]: 50%",
        "Swords (STR) 50%",
        "Swords -50",
        "Swords – 50",
        "Swords.......50",
        "SWORDS=50",
        "Swords (50)",
        "Swords\t50",
        "Swords 50.",
        "Swords 40 + 10 = 50",
        "Swords: 50 = 40 + 10",
        "Swords 50 (40+10)",
        "Swords 50% | 25",
        "Swords 50 - 25 pts",
        "Swords (25 pts): 50",
        "Swords: 25 points (50)",
        "Swords:\n50",
        "| Skill | Points | Rating |\n| Swords | 25 | 50 |",
        "| Skill | Rating | Cost |\n| Swords | 50 | 25 |",
        "Skill  Base  Bonus  Total\nSwords  40  +10  50",
        "\ufeffSwords\u00a050\r\n",
        "1. __Swords__ 50",
        "> - `Swords` 50",
        "Weapon Skills: Swords 50",
        "| Skill | Rating |\n|---|---|\n| Swords | 50 |",
        "| Swords | STR | 50 |",
        "[table][tr][td]Swords[/td][td]50[/td][/tr][/table]",
    ],
)
def test_a_skill_reads_however_it_is_written(text):
    read = paste(text)
    assert (read.sheet.skills, options(read), read.rest) == ({"swords": 50}, [], "")


@pytest.mark.parametrize(
    "text",
    [
        "Lore: Magic 30, Area 20",
        "Lore (Magic) 30 Lore (area) 20",
        "Lore - Magic 30; Lore Area 20",
        "Lore:\nMagic 30\nArea 20",
        "Lore* (Magic) (MAG) 30 | Lore [Area] 20",
    ],
)
def test_a_specialisation_is_not_taken_for_an_attribute(text):
    read = paste(text)
    assert read.sheet.skills == {"lore:Magic": 30, "lore:Area": 20}
    assert "MAG" in read.missing


def test_d12_skill_levels_and_a_table_of_stats_are_read():
    read = paste(
        "Name: Odile Race: Human Level: 4\nSTR | MAG | VIT | SPR | AGI\n10 | 5 | 9 | 6 | 10\n"
        "Craft Item SL 3, Sneak (SL 2), Swim Lv. 1, Find/Remove Trap 1, Weapon Skill: Swords 2",
        "zodiac-d12",
    )
    file = to_file(read.name, read.sheet, shipped_rulebook("zodiac-d12"))
    assert (file.name, file.level, read.rest) == ("Odile", 4, "Race: Human")
    assert list(file.attributes.values()) == [10, 5, 9, 6, 10]
    assert file.skills == {
        "Craft Item": 3,
        "Sneak": 2,
        "Swim": 1,
        "Find / Remove Trap": 1,
        "Weapon Skill (Swords)": 2,
    }


@pytest.mark.parametrize(
    "text",
    [
        "Swrods 50",
        "Great Swords 50",
        "Swords 40/50",
        "Swords 20 pts",
        "Swords +10",
        "acc: Swords 96%",
        "| Swords | 25 | 50 |",
        "Swords 12.5",
        "Swords 1d6",
        "Swords x2",
        "Swords 300 G",
        "Swords 5000",
        "30 Swords 50 Axes",
        "Riding 3 days took its toll",
        "he sold his swords 2 years ago",
        "Black Magic 3",
        "Gil 1.500",
        "Gil 1 500",
    ],
)
def test_what_could_be_misread_is_left_off_the_sheet_and_shown(text):
    read = paste(f"Level 2\n{text}")
    assert (read.sheet.skills, read.sheet.gil, len(read.missing)) == ({}, 0, 6)
    assert read.rest == text.strip("| ") or read.rest == text


def test_statuses_numbers_items_and_notes_are_read():
    sheet = paste(
        "XP 300 | 500 G\nStatuses: Poison 2, Blind (3 turns)\n"
        "Inventory\n- 2x Ether\nHP 9\nNotes: Swords 50"
    ).sheet
    assert (sheet.numbers, sheet.gil, sheet.hp) == ({"XP": 300}, 500, 9)
    assert (sheet.statuses, sheet.notes, sheet.skills) == (
        {"Poison": 2, "Blind": 0},
        "Swords 50",
        {},
    )
    assert [(item.name, item.quantity) for item in sheet.items.values()] == [("Ether", 2)]
    assert sheet.timers == {"Blind": 3}


@pytest.mark.parametrize("fenced", ["```json\n{}```\n", "[code]\n{}[/code]"])
def test_a_character_file_in_a_code_block_is_read_as_the_file(fenced):
    read = paste(fenced.format((POSTS.parent / "version-1" / "ffrpg.json").read_text("utf-8")))
    assert (read.name, read.sheet.level, read.rest) == ("Kessa", 2, "")


def test_a_near_miss_counts_only_once_it_is_chosen():
    assert options(paste("Swrods 50\nStrenght 9")) == [(["Swords"], ""), (["Strength"], "")]
    read = paste("Swrods 50\nStrenght 9", Swrods="Swords", Strenght="Strength")
    assert (read.sheet.skills, read.sheet.attributes["STR"], read.rest) == ({"swords": 50}, 9, "")


def test_an_answer_that_was_not_offered_is_ignored():
    assert paste("Swrods 50", Swrods="Axes").sheet.skills == {}


def test_a_rating_in_a_sentence_is_read_in_the_open_and_never_displaces_the_list():
    read = paste("She began with Swords 20 and Axes 30.\nSwords 50")
    assert read.sheet.skills == {"swords": 50, "axes": 30}
    assert options(read) == [(["Axes 30"], "Axes 30")]


def test_a_skill_given_twice_is_asked_about():
    read = paste("Swords 50\nswords 40")
    assert read.sheet.skills == {"swords": 50}
    assert (options(read), read.rest) == ([(["Swords 50", "Swords 40"], "Swords 50")], "swords 40")
    assert paste("Swords 50\nswords 40", swords="Swords 40").sheet.skills == {"swords": 40}


def test_a_skill_without_its_specialisation_asks_for_one():
    assert paste("Riding 2", "zodiac-d12").sheet.skills == {}
    read = paste("Riding 2", "zodiac-d12", Riding="Riding (Chocobo)")
    assert read.sheet.skills == {"riding:Chocobo": 2}


def test_support_skills_are_allowed_for_when_choices_are_worked_out():
    # Quickness gives AGI skills 6, and Lucky gives 5 to a skill that is not chosen.
    text = STATS + "Support: Quickness and Lucky\nStealth 53%, Thievery 43%, Acrobatics 33%"
    sheet = paste(text, "boogey").sheet
    assert (sheet.tagged, sheet.secondary, sheet.carried) == (("stealth",), ("thievery",), {})


def test_marked_choices_stand_and_the_rest_of_a_rating_is_carried_over():
    text = STATS + "Athletics 60% (Secondary)\nStealth 47% Tagged\nHeal 15%\nNature (Tagged) 120"
    read = paste(text, "boogey")
    assert (read.sheet.tagged, read.sheet.secondary) == (("nature", "stealth"), ("athletics",))
    assert read.sheet.carried == {"athletics": 23, "heal": -6, "nature": 69}
    assert "Nature is written as 120, but the rules hold it at 99." in read.doubts.remarks


def test_a_frogg_veteran_keeps_its_ratings_and_is_asked_what_they_leave_open():
    written = {"Athletics": 61, "Stealth": 55, "Thievery": 50, "Heal": 48, "Insight": 37}
    text = STATS + "Level 6\n" + ", ".join(f"{name} {n}%" for name, n in written.items())
    book = shipped_rulebook("frogg")
    assert options(paste(text, "frogg")) == [(["Tagged", "Secondary"], "")] * 4
    for answers, tagged in (({}, ()), ({"Athletics": "Tagged"}, ("athletics",))):
        sheet = paste(text, "frogg", **answers).sheet
        assert (sheet.tagged, sheet.secondary) == (tagged, ("insight",))
        assert written.items() <= ratings(Scene(book=book, sheet=sheet)).items()
        assert SYSTEMS["frogg"].rolls_due(sheet) == 0


def test_three_skills_high_enough_to_be_tagged_are_the_three():
    text = STATS + "Athletics 61%, Stealth 55%, Thievery 47%, Heal 40%, Insight 25%"
    read = paste(text, "frogg")
    assert (read.sheet.tagged, options(read)) == (("athletics", "stealth", "thievery"), [])
    assert read.sheet.carried == {"athletics": 14, "stealth": 8, "heal": 4, "insight": 4}


def test_a_new_frogg_character_still_has_its_first_level_roll():
    assert SYSTEMS["frogg"].rolls_due(paste(STATS + "Athletics 47%", "frogg").sheet) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Hello, all!", "Nothing in that reads as"),
        ("System: Boogey\nSTR 10", "is for ZODIAC: Boogey's system, and this table plays FFRPG"),
        ('// My thief\n{\n "format": "crystal-table/character", "level": 2}', "not valid JSON"),
        ("STR 10\x00", "cannot be stored"),
        ("STR 10\ud800", "cannot be stored"),
        ("STR 10\n" * 5001, "over 5,000 lines"),
        ("STR 10 " * 9000, "over 60,000 characters"),
        ("STR 10 " * 2001, "2,000 phrases"),
        ("é" * (1024 * 1024 + 1), "over 2 MB"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_text_that_cannot_be_a_sheet_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        paste(text)
