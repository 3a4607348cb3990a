"""The character file. Those in the version folders never change: every release opens them."""

import json
from dataclasses import fields
from pathlib import Path

import pytest

from characters.files.export import as_json, to_file
from characters.files.format import CharacterFile, FileAction, FileItem
from characters.files.imports import arrive
from characters.files.parsing import parse
from characters.files.pins import file_pins
from characters.files.reading import to_sheet
from rules.engine.actions.action import Action
from rules.engine.checks import Scene
from rules.engine.errors import Refused
from rules.engine.sheet import Item, Sheet
from rules.engine.skill_lines import ratings
from rules.shipped.files import shipped_rulebook
from tests.builds import file_of

OF_A_MONSTER = ["monster", "category", "abilities", "reward_xp", "reward_gil", "drops", "drop_dice"]
KEPT = Path(__file__).with_name("version-1")
RATINGS = {
    "zodiac-d12": {"Craft Item": 3, "Riding (Chocobo)": 2, "Sneak": 1},
    "boogey": {"Acrobatics": 47, "Endurance": 57, "Stealth": 30, "Religion": 29, "Heal": 37},
    "frogg": {"Perform": 54, "Arcana": 53, "Heal": 34},
    "ffrpg": {"Knives": 55, "Cooking": 20, "Lore (Magic)": 40, "Awareness": 30},
}


def read(system, **changes):
    file = parse(json.dumps(file_of(system, **changes)).encode())
    return to_sheet(file, shipped_rulebook(system))


@pytest.mark.parametrize("system", RATINGS)
def test_a_version_1_file_opens_with_all_that_it_holds(system):
    content, book = (KEPT / f"{system}.json").read_bytes(), shipped_rulebook(system)
    file = parse(content)
    sheet, unmatched = to_sheet(file, book, day=40)
    assert unmatched == []
    assert RATINGS[system].items() <= ratings(Scene(book=book, sheet=sheet)).items()
    saved = json.loads(as_json(to_file(file.name, sheet, book, day=40)))
    assert saved | {"version": 1} == json.loads(content)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": "3.1", "spells": []}, "newer version"),
        ({"hp": 71, "max_hp": 70}, "HP is 71, above its maximum of 70"),
        ({"mp": 1, "max_mp": 0}, "MP is 1, above"),
        ({"level": float("nan")}, "finite number"),
        ({"gil": -1}, '"gil"'),
        ({"gil": "1.000"}, "no point in it"),
        ({"name": "Bob\x00"}, "cannot be stored"),
        ({"notes": "\ud83d"}, "cannot be stored"),
        ({"statuses": {"a\x00": 1}}, "cannot be stored"),
        ({"tagged": ["\udc00"]}, "cannot be stored"),
        ({"statuses": {"Poison": 100}}, "statuses → Poison"),
        ({"numbers": {f"N{n}": n for n in range(51)}}, "at most 50"),
        ({"notes": "x" * 20_001}, "at most 20000"),
        ({"items": [{"name": "Rope"}] * 1001}, "at most 1000"),
        ({"items": [{"name": "Rope", "quantity": 10_000}]}, "items → number 1 → quantity"),
        ({"items": [{"name": "Rod", "charges": 3, "max_charges": 2}]}, "more than"),
        ({"items": [{"name": "Rod", "roll": "anything"}]}, "items → number 1 → roll"),
        ({"numbers": {"XP": 1, " XP": 2}}, "given twice"),
        ({"version": 0}, '"version" should be'),
        ({"items": [{"name": "Cap", "slot": "hat"}]}, "number 1 → slot.*one of weapon, shield"),
        ({"items": [{"name": "Cap", "tier": 11}]}, "number 1 → tier"),
        ({"items": [{"name": "Cap", "class": "x" * 81}]}, "number 1 → class"),
        ({"items": [{"name": "Cap", "bonuses": {"ARM": 1000}}]}, "number 1 → bonuses → ARM"),
        ({"items": [{"name": "Cap", "equipped": True, "days_left": 2}]}, "cannot be .equipped"),
        ({"items": [{"name": "Cap", "action": {"mp": -1}}]}, "number 1 → action → mp"),
        ({"actions": [{"name": "Zap", "effect": "boom"}]}, "actions → number 1 → effect"),
        ({"actions": [{"name": "Zap"}] * 201}, "at most 200"),
        ({"level_dice": {"hp_gain-2-0-d8": 9}}, "level_dice.*cannot show 9"),
        ({"pins": [{}]}, "pins → number 1"),
        ({"suport": []}, 'Did you mean "support"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_obeys_the_limits_of_the_pages(changes, cause):
    with pytest.raises(Refused, match=cause):
        read("boogey", **changes)


@pytest.mark.parametrize(
    ("held", "written", "otherwise"),
    [
        (Sheet, CharacterFile, {"parts", "gadgets", *OF_A_MONSTER}),
        # Rolls stay behind, and the day that work ends on is written as the days left.
        (Item, FileItem, {"roll", "ready_day"}),
        (Action, FileAction, set()),
    ],
)
def test_the_file_has_a_key_for_every_field(held, written, otherwise):
    assert {field.name for field in fields(held)} - set(written.model_fields) == otherwise


@pytest.mark.parametrize(
    "content", sorted(KEPT.with_name("version-2").iterdir()), ids=lambda path: path.stem
)
def test_a_version_2_file_opens_with_all_that_it_holds(content):
    book = shipped_rulebook(json.loads(content.read_text())["system"])
    read = arrive(content.read_text(), book, day=40)
    assert (read.doubts.unmatched, read.doubts.remarks) == ([], [])
    file = to_file(read.name, read.sheet, book, day=40)
    file.pins = file_pins(book, read.sheet, read.pins)
    assert json.loads(as_json(file)) == json.loads(content.read_text())


def test_gear_that_breaks_a_slots_rule_arrives_in_the_bag_with_the_reason():
    worn = [
        {"name": name, "slot": "Body", "equipped": True, "bonuses": {"ARM": 4, "Luck": 1}}
        for name in ("Vest", "Robe")
    ]
    file = file_of("ffrpg", items=worn, actions=[{"name": "Zap", "check": "Wits"}])
    read = arrive(json.dumps(file), shipped_rulebook("ffrpg"))
    equipped = {item.name: item.equipped for item in read.sheet.items.values()}
    assert equipped == {"Vest": True, "Robe": False}
    for words in ("share the Body slot", "bonus to Luck", "Zap cannot be rolled"):
        assert words in " ".join(read.doubts.remarks)


def test_hp_and_its_maximum_each_stand_for_the_other():
    sheet, _ = read("boogey", max_hp=70, mp=9)
    assert (sheet.hp, sheet.max_hp, sheet.mp, sheet.max_mp) == (70, 70, 9, 9)


def test_written_ratings_are_kept_as_carried_over():
    sheet, _ = read("boogey", ratings={"Athletics": 60, "Heal": 36, "Stealth": 20})
    assert sheet.carried == {"athletics": 13, "stealth": -2}
    sheet, _ = read("ffrpg", ratings={"Knives": 58, "Axes": 25})
    assert (sheet.skills["knives"], sheet.skills["axes"], sheet.carried) == (50, 25, {"knives": 8})


def test_two_elements_in_one_bracket_are_two_support_skills_as_in_the_builder():
    sheet, _ = read("boogey", support=["natural resistance (fire, ice)"])
    assert sheet.support == ("natural-resistance:Fire", "natural-resistance:Ice")


def test_names_full_of_brackets_and_more_skills_than_a_sheet_holds_are_listed():
    brackets = {f"{n}{'(' * 300})": 20 for n in range(200)}
    assert len(read("ffrpg", skills=brackets)[1]) == 200
    lores = {f"Lore ({n})": 20 for n in range(151)}
    assert "at most 150 specialisations" in read("ffrpg", skills=lores)[1][0]


def test_what_a_system_lacks_is_listed():
    _, unmatched = read("boogey", level_rolls={"1": "Heal"}, bonus_points={"lore": 5})
    assert [why.split('"')[1] for why in unmatched] == ["level_rolls", "lore"]
