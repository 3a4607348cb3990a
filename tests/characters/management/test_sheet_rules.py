"""`sheet --rules`, and so how any rulebook file is read. No test here may touch the database."""

import json
import random
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from rules.admin.rulebook_files.parsing import file_text
from rules.admin.rulebook_files.reading import read
from rules.contents import released
from rules.engine.errors import Refused
from rules.engine.in_force import in_force
from rules.shipped.files import shipped_rulebook
from tests.builds import file_of

HEAD = 'name = "Friday rules"\nextends = "boogey"\n'
FRIDAY = f"""{HEAD}without = ["skills.thievery"]

[numbers]
tagged_bonus = 20

[attributes.LCK]
name = "Luck"
start = 4

[statistics.fortune]
name = "Fortune"
formula = "(Level + LCK) × 3"

[skills.fishing]
name = "Pêche"
aliases = ["angle"]
category = "primary"
attribute = "AGI"
blind = true

[skills.fishing.tasks.pond]
name = "Pond"
number = -20

[skills.fishing.uses.net]
name = "Cast a net"
kind = "check"

[skills.fishing.uses.net.inputs.bait]
name = "Bait"

[skills.fishing.uses.net.rewards.catch]
amount = "Bait + Fortune + d6"
"""


@pytest.fixture
def sheet(tmp_path):
    def sheet(rules, system="boogey"):
        character, path, out = tmp_path / "bob.json", tmp_path / "rules.toml", StringIO()
        character.write_text(json.dumps(file_of(system)))
        path.write_bytes(rules.encode() if isinstance(rules, str) else rules)
        call_command("sheet", character, "--rules", path, stdout=out)
        return json.loads(out.getvalue())

    return sheet


def test_a_character_is_worked_out_under_the_file(sheet):
    report = sheet(FRIDAY)
    # 20 + 10 ÷ 5, and 20 for Tagged.
    assert (report["ratings"]["Athletics"], report["ratings"]["Pêche"]) == (42, 22)
    assert "Thievery" not in report["ratings"]
    assert report["statistics"]["Fortune"] == 15


def test_a_file_as_people_save_or_type_it_reads_the_same(sheet):
    windows = FRIDAY.replace("\n", "\r\n")
    typed = {
        "[numbers]\ntagged_bonus = 20": '[Numbers]\n"Tagged bonus" = "+20"',
        '"boogey"': '"Boogey"',
        "attributes.LCK": "attributes.lck",
        "skills.thievery": "Skills.Thievery",
        "start = 4": "start = 4.0",
        "true": '"yes"',
    }
    files = [windows.encode(each) for each in ("utf-8-sig", "utf-16", "cp1252")]
    files += [FRIDAY.replace(old, new) for old, new in typed.items()]
    assert [sheet(file) for file in files] == [sheet(FRIDAY)] * len(files)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", 'extends = "boogey"'),
        (b"PK\x03\x04\x00\x00", "plain text"),
        ("name = “Friday”", "Line 1.*curly"),
        (f"{HEAD}numbers.tagged_bonus = –5", "Line 3.*en dash"),
        (f"{HEAD}numbers.tagged_bonus = 20%", "Line 3.*follows the value"),
        (f"{HEAD}name = 'Again'", "Line 3.*already"),
        ('extends = "ffrpg"', "for ffrpg.*boogey"),
        ('extends = "bogey"', "Did you mean “boogey”"),
        (f"{HEAD}tagged_bonus = 20", r"under \[numbers\]"),
        (f"{HEAD}numbers.taged_bonus = 20", "numbers.taged_bonus.*“tagged_bonus”"),
        (f"{HEAD}numbers.tagged_bonus = 2.5", "tagged_bonus.*whole number"),
        (f"{HEAD}numbers.tagged_bonus = true", "tagged_bonus.*whole number"),
        (f"{HEAD}numbers.rating_cap = -1", "numbers.rating_cap.*must be from"),
        (f"{HEAD}numbers = {{rating_cap = 9, Rating_Cap = 8}}", "twice"),
        (f"{HEAD}skills.athletcs.blind = true", "Did you mean “athletics”"),
        (f"{HEAD}[[skills]]", r"\[skills.KEY\]"),
        (f"{HEAD}skills.heal.point_cost = 2", "skills.heal.point_cost.*no such key"),
        (f"{HEAD}jobs.thief.points = 2", "jobs.*no such key"),
        (f"{HEAD}skills.heal.category = 'Primary'", "skills.heal.category.*“primary”"),
        (f"{HEAD}skills.heal.opposed_by = 'nobody'", "skills.heal.opposed_by"),
        (f"{HEAD}skills.heal.name = 'Nature'", "already exists"),
        (f"{HEAD}skills.heal.uses.revive.kind = 'explode'", "uses.revive.kind"),
        (FRIDAY.replace('"Bait"', '"Worms"'), "rewards.catch.amount.*Bait"),
        (f"{HEAD}skills.insight.uses.scan.rewards.fact.what = 'fame'", "rewards.fact.what"),
        (f"{HEAD}without = ['skills.arcana.uses.*.inputs']", "rewards.cost.amount.*Tech level"),
        (f"{HEAD}without = ['skills.swim']", "skills.swim.*no such row"),
        (f"{HEAD}without = ['numbers']", "not left out"),
        (f"{HEAD}attributes.lucky.name = 'Luck'", "2 to 4 capitals"),
        (f"{HEAD}statistics.a = {{name = 'Might', formula = '2 *'}}", "statistics.a.formula"),
        (f"{HEAD}statistics.a = {{name = 'Might', formula = 'STRR'}}", "statistics.a.formula.*STR"),
        (f"{HEAD}statistics.a = {{name = 'Might', formula = 'Might'}}", "Might → Might"),
        (b" " * (2 * 1024 * 1024 + 1), "2 MB"),
        ("a." * 500_000 + "a = 1", "deeper"),
        ("a = " + "[" * 100_000, "deeper"),
        ("a = [" + "1," * 900_000 + "]", "more lines or values"),
        ("a = " + "9" * 100_000, "digits"),
        (f"{HEAD}numbers.rating_cap = 0x{'f' * 100_000}", "too large"),
        (HEAD + "".join(f"skills.s{n}.name = 'S'\n" for n in range(501)), "room for 500"),
    ],
    ids=lambda value: value if len(value) < 40 and isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_line_with_the_cause_and_the_place(sheet, file, cause):
    with pytest.raises(CommandError, match=f"^[^\n]*rules.toml: .*{cause}[^\n]*$"):
        sheet(file)


def test_a_mangled_file_gives_a_rulebook_or_a_refusal():
    base, dice = released(shipped_rulebook("boogey")), random.Random(13)
    values = ["0", "-1", "99999999999", "1e400", "nan", '""', '"\\u0000"', "[]", "[[1]]", "{}"]
    values += ["{a = {}}", "true", "1979-05-27", '"1/0"', '"d6"', '"*"', '"skills.*.*"', '"LCK"']
    keys = ["name", "key", "id", "retired", "position", "uses", "tasks", "costs", "without", '""']
    keys += ["last_shipped", "numbers", "value", "kind", "skill", "rulebook", "formula", "*"]
    read_whole = 0
    for _ in range(300):
        lines = FRIDAY.splitlines()
        for place in dice.sample(range(len(lines)), dice.randint(1, 2)):
            key, _, value = lines[place].partition(" = ")
            cut = dice.randint(0, len(lines[place]))
            lines[place] = dice.choice(
                [
                    f"{key} = {dice.choice(values)}",
                    f"{dice.choice(keys)} = {value or dice.choice(values)}",
                    lines[place].replace("]", f".{dice.choice(keys)}]"),
                    lines[place][:cut] + chr(dice.randrange(0x2030)) + lines[place][cut + 1 :],
                    dice.choice(lines),
                    "",
                ]
            )
        try:
            draft = read(file_text("\n".join(lines).encode()), "boogey", "Ours", base)
        except Refused:
            continue
        read_whole += in_force(draft.result()).system == "boogey"
    assert 10 < read_whole < 290
