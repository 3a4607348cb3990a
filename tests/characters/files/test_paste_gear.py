"""Gear, spells, traits, XP and statistics, as people write them."""

import pytest

from characters.files.forum_text import as_markdown, post_of
from rules.engine.statistics import statistics_of
from rules.shipped.files import shipped_rulebook
from tests.characters.files.pasting import options, paste

BOOK = shipped_rulebook("ffrpg")
ORLA = "Name: Orla\nJob: Knight\nLevel: 2\nSTR 9, VIT 8, AGI 7, SPD 6, MAG 4, SPR 7\n"


def test_a_slot_equips_an_item_and_the_catalogue_or_its_brackets_say_what_it_gives():
    lines = "Weapon: Iron Spear\nBody: Leather Vest (ARM 4, M.ARM 4, patched)\nItems: Cloth Hat"
    read = paste(f"{ORLA}Skills\nPolearms 50\n{lines}")
    spear, vest, hat = read.sheet.items.values()
    assert (spear.slot, spear.equipped, spear.item_class, spear.tier) == (
        "weapon",
        True,
        "Polearms",
        1,
    )
    assert (vest.slot, vest.equipped, vest.note) == ("body", True, "patched")
    assert vest.bonuses == {"ARM": 4, "M.ARM": 4}
    assert (hat.slot, hat.equipped, read.rest) == ("head", False, "")


@pytest.mark.parametrize(
    "text",
    [
        (
            "Advantages: Hardened (2 points), Multitalented (Social)\nDisadvantages: Frail -1\n"
            "Spells: Fire, Cure"
        ),
        (
            "**Advantages**\n- hardened +2\n- Multitalented: Social\n\n"
            "**Disadvantages**\n- Frail (-1)\n\n[b]Black Magic[/b]\nLevel 1: Fire (7 MP), cure"
        ),
    ],
)
def test_traits_and_spells_are_the_rulebooks(text):
    read = paste(ORLA + text)
    assert read.sheet.traits == ("frail:−1", "hardened:+2", "multitalented:social")
    assert list(read.sheet.actions.values()) == [BOOK.spells[k].action for k in ("fire", "cure")]
    assert (options(read), read.rest) == ([], "")


def test_what_the_rulebook_lacks_is_kept_and_a_missing_choice_is_asked_for():
    read = paste(f"{ORLA}Spells: Fire, Meteor\nAdvantages: Hardened")
    assert [action.name for action in read.sheet.actions.values()] == ["Fire"]
    assert "Spells: Fire, Meteor" in read.rest
    assert options(read) == [(["Hardened (+1)", "Hardened (+2)"], "")]


@pytest.mark.parametrize("line", ["XP: 1200", "EXP 1,200", "Experience: 1200/1500"])
def test_experience_is_the_xp_that_levels_spend(line):
    assert paste(ORLA + line).sheet.numbers == {"XP": 1200}


def test_a_statistic_that_differs_from_the_rules_is_kept_and_pointed_out():
    read = paste(f"{ORLA}Evasion: 20, M.EVA: 11")
    assert read.sheet.numbers == {"Evasion": 20, "M.EVA": 11}
    (remark,) = read.doubts.remarks
    assert "Evasion 20" in remark
    assert "EVA 13" in remark


def test_a_copied_statistic_that_was_typed_over_is_kept():
    text = as_markdown(post_of("Orla", paste(ORLA).sheet, BOOK))
    assert paste(text.replace(" EVA 13", " EVA 15")).rest == "EVA 15"


def test_a_typed_statistic_that_gear_adds_to_is_pointed_out():
    text = "Level 1\nSTR 10, MAG 5, VIT 10, SPR 5, AGI 10\nAccuracy: 90\nWeapon: Axe (+5 ACC)"
    read = paste(text, "boogey")
    assert statistics_of(shipped_rulebook("boogey"), read.sheet)[0].value == 95
    assert "Accuracy 95" in read.doubts.remarks[-1]


def test_items_as_the_first_release_copied_them_stay_as_they_were():
    lines = "**Items**\n- Iron Spear × 1 — Weapon, +5 ACC\n- Rod: old × 2, 1 of 3 charges"
    spear, rod = paste(ORLA + lines).sheet.items.values()
    assert (spear.name, spear.note, spear.slot) == ("Iron Spear", "Weapon, +5 ACC", "")
    assert (rod.name, rod.quantity, rod.charges) == ("Rod: old", 2, 1)


def test_a_formula_keeps_its_times_when_it_is_copied_from_a_shown_post():
    read = paste(f"{ORLA}\nActions\nBash; targets: one; effect: physical; formula: 5*2d6 + 2 * STR")
    assert [action.formula for action in read.sheet.actions.values()] == ["5*2d6 + 2 * STR"]
