"""A label beats prose, a heading and a lookalike, and the usual ways to write a thing are read."""

import pytest

from tests.characters.files.pasting import items, options, paste

SCORES = {"STR": 9, "VIT": 8, "AGI": 7, "SPD": 6, "MAG": 4, "SPR": 7}
STATS = "STR 9, VIT 8, AGI 7, SPD 6, MAG 4, SPR 7"
ORLA = f"Name: Orla Finch\nRace: Human\nJob: Knight\nLevel: 2\n{STATS}\n"
ZODIAC = "Name: Bob\nLevel: 1\nSTR 10, MAG 5, VIT 10, SPR 5, AGI 10\n"
HEADER = "| Str | Vit | Agi | Spd | Mag | Spr |\n|--|--|--|--|--|--|\n"


def plainly(text, system="ffrpg", rest=""):
    """Read with no question, and with only `rest` left over."""
    read = paste(text, system)
    assert (options(read), read.rest) == ([], rest)
    return read


@pytest.mark.parametrize(
    "other",
    [
        "She began as a simple\nfighter, and left.",
        "She began as a simple\nfighter",
        "Background\nShe was a\nFighter\nfor years.\n\nThen she left.",
        "Class: Fighter",
        "Class: Mage",
        "Fighter",
    ],
)
def test_the_labelled_job_counts_and_other_words_stay_whole(other):
    for text in (f"{other}\nJob: Blue Mage", f"Job: Blue Mage\n{other}"):
        assert plainly(f"Name: Orla\n{text}", rest=other).sheet.job == "blue-mage"


@pytest.mark.parametrize(
    "maximums",
    [
        f"Racial maximums\n{HEADER}| 10 | 10 | 10 | 10 | 10 | 10 |\n",
        "Racial max: STR 10 VIT 10 AGI 10 SPD 10 MAG 10 SPR 10",
        "Human limits\nSTR 10\nVIT 10",
        "Attribute Ratings\nSTR 37\nVIT 34",
    ],
)
def test_scores_beat_the_maximums_above_them(maximums):
    read = paste(f"Name: Orla\n{maximums}\nAttributes\n{HEADER}| 9 | 8 | 7 | 6 | 4 | 7 |\nAxes 50")
    assert (read.sheet.attributes, read.sheet.skills, options(read)) == (SCORES, {"axes": 50}, [])


def test_scores_that_only_follow_the_maximums_can_be_chosen():
    text = "Name: Orla\nMaximums\nSTR 10\nSTR 9"
    assert "STR" in paste(text).missing
    assert paste(text, STR="STR 9").sheet.attributes["STR"] == 9


@pytest.mark.parametrize("other", ["acc: Swords 96%", "Accuracy\nSwords 96"])
def test_accuracy_is_not_a_rating(other):
    assert plainly(f"{ORLA}{other}\n\nSwords 50% | 25", rest=other).sheet.skills == {"swords": 50}


@pytest.mark.parametrize(
    "spell",
    ["Fire\nMP: 6", "Spells\nFire\nMP: 6", "Fire - MP: 6", "Fire | MP: 6", "Fire 2, MP: 6"],
)
def test_a_spells_cost_is_not_the_characters_mp(spell):
    assert plainly(f"{ORLA}{spell}\n\nMP: 30", rest=spell).sheet.mp == 30
    assert paste(ORLA + spell).sheet.max_mp == 0


def test_a_spells_name_is_not_the_characters():
    spell = "Techs\nName: Cure\nLevel: 1"
    read = plainly(f"{spell}\n\n{ORLA}", rest=spell)
    assert (read.name, read.sheet.level) == ("Orla Finch", 2)


@pytest.mark.parametrize(
    "text",
    [
        "STR 9\nVIT 8\nAGI: 6 + 1 = 7\nSPD 6\nMAG 4\nSPR 7",
        "STR 9 (8+1), VIT 8 = 6 + 2, AGI 8 - 1 = 7, SPD 6, MAG 4, SPR 7.",
        "STR 9 (37), VIT 8 [34%], AGI 7 (Rating: 31)\n| SPD | 6 | 28% |\nMAG 4\nSPR 7",
        "Str. 9; Stamina 8; Agl 7; Spe 6; Mgc 4; Spi 7",
        "Strength (STR): 9, VIT (Vitality): 8, AGI 7, SPD 6, MAG 4, SPR 7",
        "⚔️ STR 9\n❤️ VIT 8\n➤ AGI 7\nSPD 6\nMAG 4\nSPR 7",
        "Attribute Score Rating\nSTR 9 37\nVIT 8 34\nAGI 7 31\nSPD 6 28\nMAG 4 22\nSPR 7 31",
        "STR VIT AGI SPD MAG SPR\nBase 8 8 7 6 4 7\nBonus 1 0 0 0 0 0\nTotal 9 8 7 6 4 7",
        "|Stat|Score|Stat|Score|\n|STR|9|SPD|6|\n|VIT|8|MAG|4|\n|AGI|7|SPR|7|",
    ],
)
def test_attributes_read_however_they_are_written(text):
    assert plainly(text).sheet.attributes == SCORES


@pytest.mark.parametrize("text", ["AGI 6 + 1", "| AGI | 6 | 10 |", "AGI 6 -> 7"])
def test_an_unanswered_question_leaves_a_number_that_was_written(text):
    read = paste(text)
    assert (read.sheet.attributes["AGI"], [answer for _, answer in options(read)]) == (6, ["6"])


@pytest.mark.parametrize(
    "text",
    [
        "Health: 40/48\nMana: 5/10",
        "Hit Points 40 (max 48), Magic Points 5 out of 10.",
        "Current HP: 40\nMax. HP: 48\nMP (current/max): 5/10",
        "| HP | MP |\n| 40/48 | 5/10 |",
    ],
)
def test_hp_and_mp_go_by_several_names(text):
    sheet = plainly(text).sheet
    assert (sheet.hp, sheet.max_hp, sheet.mp, sheet.max_mp) == (40, 48, 5, 10)


@pytest.mark.parametrize(
    "text",
    [
        "Character Details\nFull name: Orla Finch\nRace: Human\nJob: Knight",
        "Character: Orla Finch.\nSpecies: Human.\nClass: Knight.",
        "NAME....Orla Finch\nRACE....Human\nJOB.....Knight",
        "Name | Orla Finch\nRace | Human\nJob | Knight",
        "Name:\nOrla Finch\nRace/Job: Human/Knight",
        "| Name | Race | Job |\n| Orla Finch | Human | Knight |",
    ],
)
def test_who_it_is_goes_by_several_labels(text):
    read = plainly(f"{text}\nLevel 2")
    assert (read.name, read.sheet.race, read.sheet.job) == ("Orla Finch", "human", "knight")
    assert read.doubts.remarks == []


@pytest.mark.parametrize(
    "text", ["Common Tongue: 52", "Common 52", "Language (Common) 52", "Languages:\nCommon 52"]
)
def test_the_common_language_is_the_free_one(text):
    assert plainly(ORLA + text).sheet.skills == {"language:Common Tongue": 52}


@pytest.mark.parametrize(
    "text", ["Advantages: Ambidextrous (1 point)", "Traits: Ambidextrous", "Ambidextrous: Yes."]
)
def test_ambidextrous_is_read_as_an_advantage(text):
    assert plainly(ORLA + text).sheet.ambidextrous
    assert not paste(f"{ORLA}Disadvantages: not ambidextrous").sheet.ambidextrous


@pytest.mark.parametrize("text", ["Skill Aptitude: Social", "Aptitude: Social skills."])
def test_an_aptitude_is_an_affinity(text):
    assert plainly(ORLA + text).sheet.affinities == ("social",)


def test_the_finished_editions_skills_are_mapped_or_named_as_lacking():
    text = "Swords 50\nRepair 30\nSmooth Talk 40\nScavenge 25\nThrown Weapons 35"
    read = plainly(ORLA + text, rest="Repair 30")
    assert read.sheet.skills == {"swords": 50, "seduction": 40, "poach": 25, "throwing-weapons": 35}
    assert ["Repair" in why for why in read.doubts.unmatched] == [True]


@pytest.mark.parametrize(
    "text", ["Riding (Chocobo) 30", "Riding: Chocobo 30", "Riding 30 (Chocobo)"]
)
def test_a_specialisation_that_a_skill_does_not_take_is_kept_as_a_note(text):
    assert plainly(ORLA + text, rest=text).sheet.skills == {"riding": 30}


def test_a_skills_name_in_a_list_of_lore_is_asked_about():
    text = f"{ORLA}Lore: Monsters 30, Alchemy 20, Swords 50"
    assert set(paste(text).sheet.skills) == {"lore:Monsters", "alchemy", "swords"}
    assert "lore:Alchemy" in paste(text, Alchemy="Lore (Alchemy)").sheet.skills


@pytest.mark.parametrize(
    "text",
    [
        "Tagged Lore skills: Arcana, History.",
        "Lore Skills (Tagged): Arcana 51%, History 51%",
        "Tagged (Lore): Arcana & History",
        "Lore Tags\nArcana\nHistory",
    ],
)
def test_a_line_of_tagged_lore_skills_is_read(text):
    assert plainly(ZODIAC + text, "boogey").sheet.tagged == ("arcana", "history")


def test_a_named_number_may_be_called_as_a_list_is():
    assert plainly(f"{ORLA}Numbers\nSupplies: 3").sheet.numbers == {"Supplies": 3}


def test_a_line_that_the_system_has_no_place_for_casts_no_doubt_on_the_level():
    text = "Name | Mirelle\nClass | White Mage\nLevel | 4"
    assert plainly(text, "boogey", rest="Class | White Mage").sheet.level == 4


def test_a_slot_with_nothing_after_it_does_not_end_the_list():
    assert items(plainly(f"{ORLA}Gear\nHands:\nHead -\nRope")) == [("Rope", 1, "")]


def test_combat_statistics_are_named_numbers():
    numbers = {"Evasion": 13, "Magic Evasion": 11, "Armor": 8, "Magic Armor": 5, "Accuracy": 96}
    numbers |= {"Magic Accuracy": 110, "Dexterity": 66, "Mind": 60, "ACC (Swords)": 97}
    text = "".join(f"{name}: {value}\n" for name, value in numbers.items())
    sheet = plainly(f"{ORLA}Swords 50\n{text}XP: 600/1000").sheet
    assert (sheet.numbers, sheet.skills) == (numbers | {"XP": 600}, {"swords": 50})


@pytest.mark.parametrize(
    "text",
    [
        *["3 Potion", "3x Potion", "3 x Potion", "x3 Potion", "Potion x3", "Potion × 3"],
        *["Potion 3", "Potion - 3", "Potion: 3", "Potion (x3)", "Potion [3]", "Potion, x3."],
        "| Item | Qty |\n| Potion | 3 |",
    ],
)
def test_a_count_stands_before_or_after_its_item(text):
    assert items(plainly(f"{ORLA}Items\n{text}")) == [("Potion", 3, "")]


@pytest.mark.parametrize(
    ("text", "name", "note"),
    [
        ("Tent (200 G)", "Tent", "200 G"),
        ("Tent {200 gil}", "Tent", "200 gil"),
        ("Tent - 200 G", "Tent", "200 G"),
        ("Tent: sleeps four, at a pinch", "Tent", "sleeps four, at a pinch"),
        ("Sword +1", "Sword +1", ""),
        ("50 feet of rope", "50 feet of rope", ""),
    ],
)
def test_a_price_or_a_remark_is_the_items_note(text, name, note):
    assert items(plainly(f"{ORLA}Items\n{text}")) == [(name, 1, note)]


def test_brackets_and_links_are_no_part_of_an_items_name():
    notes = ["+4 ARM. +4 M. ARM", "Resists: Lightning", "Bought in the capital for 58 gil"]
    link = "https://img.example/pictures/of/things/that/we/found/odd-stone-large-version.png"
    text = f"{ORLA}Items:\nPadded Coat [{'] ['.join(notes)}]\n[Odd Stone]({link})"
    read = plainly(text, rest=f"Odd Stone: {link}")
    assert items(read) == [("Padded Coat", 1, ", ".join(notes)), ("Odd Stone", 1, "")]


def test_an_item_that_is_too_long_is_kept_in_the_notes_with_a_plain_reason():
    read = plainly(f"{ORLA}Items\n{'Long' * 30}\nRope", rest="Long" * 30)
    assert (items(read), "too long" in read.doubts.unmatched[0]) == ([("Rope", 1, "")], True)


@pytest.mark.parametrize("heading", ["Equipment\n", "[ Equipment ]\n", ""])
def test_an_empty_slot_is_no_item(heading):
    slots = "Weapon: Iron Sword\nShield: none\nHead: n/a\nAccessory: --\nAccessory 2: (empty)"
    assert items(plainly(ORLA + heading + slots)) == [("Iron Sword", 1, "")]
