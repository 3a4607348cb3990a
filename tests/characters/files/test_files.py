"""The character file. Those in version-1 never change: every later version must open them."""

import json
from pathlib import Path

import pytest

from characters.files.export import as_json, to_file
from characters.files.reading import parse, to_sheet
from rules.engine.checks import Scene
from rules.engine.errors import Refused
from rules.engine.listing import ratings
from rules.shipped.files import shipped_rulebook
from tests.builds import file_of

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
        ({"version": "2.1", "spells": []}, "newer version"),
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
        ({"suport": []}, 'Did you mean "support"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_obeys_the_limits_of_the_pages(changes, cause):
    with pytest.raises(Refused, match=cause):
        read("boogey", **changes)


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
