"""The `sheet` command. The first worked case is the book's; another program computed the rest."""

import json
from io import StringIO
from pathlib import Path
from unittest.mock import ANY

import pytest
from django.core.management import CommandError, call_command

from tests.builds import file_of

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("worked_cases.jsonl").read_text().splitlines()
]


@pytest.fixture
def sheet(tmp_path):
    def sheet(content, *arguments):
        path, out = tmp_path / "character.json", StringIO()
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        call_command("sheet", path, *arguments, stdout=out)
        return json.loads(out.getvalue())

    return sheet


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["character"]["system"])
def test_worked_case_holds(sheet, case):
    report = sheet(case["character"])
    assert case["ratings"].items() <= report["ratings"].items()
    assert report.get("points") == case.get("points")
    for check in case["checks"]:
        arguments = ["--check", check["skill"], f"--die={check['die']}"]
        if check["difficulty"] is not None:
            arguments.append(f"--difficulty={check['difficulty']}")
        assert check["expect"].items() <= sheet(case["character"], *arguments)["check"].items()


def test_sir_bob_has_no_problems_and_exactly_fourteen_ratings(sheet):
    report = sheet(CASES[0]["character"])
    assert report == {"ratings": CASES[0]["ratings"], "statistics": ANY, "problems": []}


def test_names_match_whatever_their_case_and_spacing(sheet):
    skills = {" lore( magic ) ": 40, "LORE (Military)": 30, "throwing  weapons": 20}
    file = file_of("ffrpg", job=" thief", race="HUMAN", skills=skills)
    report = sheet(file, "--check", "Lore ( MAGIC )")
    assert report["ratings"]["Lore (Magic)"] == 40
    assert report["ratings"]["Lore (Military)"] == 30
    assert report["ratings"]["Throwing Weapons"] == 20
    assert report["check"] == {"allowed": True, "passing_faces": 40}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad_reads_the_same(sheet, encoding):
    file = file_of("boogey", name="Zoë")
    saved = json.dumps(file, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    assert sheet(saved) == sheet(file)


def test_an_attribute_can_be_checked_by_either_name(sheet):
    for name in ("AGI", "agility"):
        assert sheet(file_of("ffrpg"), "--check", name)["check"]["passing_faces"] == 40


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b" " * (2 * 1024 * 1024 + 1), "over 2 MB"),
        (b"[]", "not a character file"),
        (file_of("boogey", version=3), "newer version"),
        (file_of("boogey") | {"system": "gurps"}, '"system" should be one of'),
        (file_of("boogey", level=0), '"level"'),
        (file_of("boogey", level=True), '"level"'),
        (file_of("boogey", taged=["Heal"]), '"taged"'),
        (file_of("boogey", attributes={"STR": 3}), "lacks MAG, VIT, SPR, AGI"),
        (file_of("boogey", tagged=["Athletcs"]), "Did you mean Athletics?"),
        (file_of("boogey", growth={"Heal": 2}), '"growth" is not part of'),
        (file_of("ffrpg", skills={"Lore ( )": 30}), "Lore needs a specialisation"),
        (file_of("ffrpg", skills={"Swords": 30, "swords": 40}), "both 30 and 40"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_gets_one_line_that_names_the_cause(sheet, content, cause):
    with pytest.raises(CommandError) as raised:
        sheet(content)
    assert cause in str(raised.value)
    assert "\n" not in str(raised.value)
    assert raised.value.returncode == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--check", "Knives", "--die", "101"], "1 to 100"),
        (["--check", "Juggling"], "no skill called"),
        (["--check", "Lore"], r"such as Lore \(Magic\)"),
        (["--die", "5"], "go with --check"),
    ],
)
def test_a_check_that_makes_no_sense_is_refused(sheet, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        sheet(file_of("ffrpg"), *arguments)


def test_a_file_with_a_whole_sheet_in_it_is_worked_out(sheet):
    content = (Path(__file__).parents[1] / "files" / "version-1" / "ffrpg.json").read_bytes()
    report = sheet(content)
    assert report["ratings"]["Knives"] == 55
    assert report["points"]["general"] == {"spent": 82, "budget": 275}


def test_the_nine_statistics_of_example_16_are_printed(sheet):
    scores = {"STR": 6, "VIT": 5, "AGI": 5, "SPD": 8, "MAG": 9, "SPR": 7}
    report = sheet(file_of("ffrpg-3e", job="Blue Mage", attributes=scores, skills={"Brawl": 50}))
    assert report["statistics"] == {
        "EVA": 13,
        "M.EVA": 16,
        "ARM": 0,
        "M.ARM": 0,
        "ACC": 31 + 50,
        "M.ACC": 119,
        "MND": 69,
        "DEX": 61,
        "Expertise": 0,
    }
