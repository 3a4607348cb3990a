"""Skill lists and tables, out to a spreadsheet and back in."""

import csv
import datetime
import io
import random
import re
import zipfile

import openpyxl
import pytest

from rules.engine.systems import SYSTEMS
from tests.playing import own_rulebook, text
from tests.rules.editing import confirm, download, revert, rules_of, save, upload, url

AWKWARD = ["=1+1", "+x", "-x", "@SUM", "'=x", "''-", "'tis", 'a "b"', "a;b,c", "007", "TRUE", "20%"]
AWKWARD += ["a;=b", "a;'=b", "＝x"]
AWKWARD += ["Épée’s", "日本語", "#N/A", "1/2", "<b>", "a\\b", "1e5", "_x0041_", "Ã©"]
AWKWARD += ["_x000D_"]
HEADER = ["Skill", "Task", "Die modifier"]
PLAIN = "Skill,Task,Die modifier\r\nHeal,Café’s burns,20\r\nHeal,Graze,-10\r\n"


def workbook(*sheets, formats=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for cell, number_format in (formats or {}).items():
        book.worksheets[0][cell].number_format = number_format
    book.save(out := io.BytesIO())
    return out.getvalue()


def repacked(data, name, change):
    source = zipfile.ZipFile(io.BytesIO(data))
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for part in source.namelist():
            content = source.read(part)
            archive.writestr(part, change(content) if part.endswith(name) else content)
    return out.getvalue()


def problems(client, book, data):
    return " ".join(upload(client, book, data).context.get("problems", ["Accepted"]))


def scramble(book, seed):
    """House rules of every kind that a file holds, in the most awkward words."""
    dice = random.Random(seed)
    skills = list(book.skills.all())
    for word in AWKWARD:
        like = dice.choice(skills)
        skill = book.skills.create(
            name=word,
            category=like.category,
            attribute=like.attribute,
            description="\n".join(dice.sample(AWKWARD, 2)),
            blind=dice.random() < 0.5,
            daily_limit=dice.choice([None, 3]),
            position=dice.randrange(2000),
        )
        like.opposed_by, like.retired = skill.key, dice.random() < 0.3
        like.save()
        for parent in (skill, like):
            parent.tasks.create(name=word, number=dice.randint(1, 20), retired=dice.random() < 0.3)
    skills[0].name, skills[1].name = skills[1].name, skills[0].name
    for skill in skills[:2]:
        skill.save()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_rulebook_comes_back_the_same_from_both_formats(campaign_in, editor, system):
    source = own_rulebook(campaign_in(system))
    scramble(source, system)
    for suffix in ("csv", "xlsx"):
        target = own_rulebook(campaign_in(system))
        for kind in ("skills", "tables"):
            data = download(editor, source, kind, suffix)
            assert "This file changes nothing" in upload(editor, source, data).text
            confirm(editor, target, upload(editor, target, data))
        assert list(rules_of(target).skills.items()) == list(rules_of(source).skills.items())


def test_exported_text_is_never_a_formula(ours, editor):
    scramble(ours, 1)
    for kind in ("skills", "tables"):
        sheet = openpyxl.load_workbook(io.BytesIO(download(editor, ours, kind, "xlsx"))).active
        assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}
        lines = io.StringIO(download(editor, ours, kind, "csv").decode("utf-8-sig"))
        cells = [cell for row in csv.reader(lines, quoting=csv.QUOTE_NONNUMERIC) for cell in row]
        assert "'=1+1" in cells
        assert not [c for c in cells if isinstance(c, str) and c.startswith(tuple("=+-@"))]


def test_a_file_reads_the_same_however_it_was_saved(ours, editor):
    rows = [HEADER, ["Heal", "Café’s burns", 0.2], ["Heal", "Graze", -0.1]]
    formula = workbook([HEADER, ["Heal", "Café’s burns", "=10*2"], ["Heal", "Graze", -10]])
    saved = {
        "plain": PLAIN,
        "semicolons": PLAIN.replace(",", ";"),
        "a separator line": "sep=;\n" + PLAIN.replace(",", ";"),
        "a byte-order mark": PLAIN.encode("utf-8-sig"),
        "the Windows code page": PLAIN.encode("cp1252"),
        "Unicode text": PLAIN.replace(",", "\t").encode("utf-16"),
        "letter case": PLAIN.replace("Heal", " HEAL ").replace("Die modifier", "DIE MODIFIER"),
        "blank rows": PLAIN.replace("\r\n", ",\n,,,\n\n"),
        "no-break spaces": PLAIN.replace(" ", "\xa0"),
        "a title": "Our tables, spring\n\n" + PLAIN,
        "signs": PLAIN.replace("20", "+20").replace("-10", "−10"),
        "percentages": PLAIN.replace("20", "20%").replace("-10", "-10.00 %"),
        "scientific": PLAIN.replace("20", "2.00E+01"),
        "other columns": "Modifier,Name,Skill\n20,Café’s burns,Heal\n-10,Graze,Heal",
        "XLSX percentages": workbook(rows, formats={"C2": "0%", "C3": "0.00%"}),
        "XLSX title and notes": workbook(
            [["To do"]], [["Ours"], [], *([None, *row.split(",")] for row in PLAIN.splitlines())]
        ),
        "XLSX formula": repacked(
            formula, "sheet1.xml", lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>20</v>", xml)
        ),
    }
    for how, data in saved.items():
        assert upload(editor, ours, data).context["changes"]["lines"] == [
            ("Added the table row “Café’s burns” in Heal", ["Die modifier: 20"]),
            ("Added the table row “Graze” in Heal", ["Die modifier: -10"]),
        ], how


@pytest.mark.parametrize("task", ["Wind −10", "Past a guard", "Épée", "×2", "½ speed", "竜", "…"])
def test_a_short_utf_8_file_is_read_as_utf_8(ours, editor, task):
    data = f"Skill,Task,Modifier\nAcrobatics,A village fence,10\nStealth,{task},−20\n".encode()
    confirm(editor, ours, upload(editor, ours, data))
    added = rules_of(ours).skills["stealth"].tasks[-1]
    assert (added.name, added.number) == (task, -20)


def test_a_line_break_in_a_cell_is_a_line_break(ours, editor):
    files = [
        workbook([["Name", "Description"], ["Heal", "One_x000D_\nTwo"]]),
        workbook([["Name", "Description"], ["Stealth", "One_x000d__x000a_Two"]]),
        'Name,Description\r\nNature,"One\r\nTwo"\r\n',
    ]
    for data in files:
        confirm(editor, ours, upload(editor, ours, data))
    skills = rules_of(ours).skills
    assert {skills[key].description for key in ("heal", "stealth", "nature")} == {"One\nTwo"}


def test_a_bad_or_ambiguous_file_is_refused_with_its_row_column_and_cause(ours, editor):
    top, before = "Title\n\nSkill,Task,Modifier\nHeal,Fine,5\n", rules_of(ours)
    refusals = {
        top + "Heal,A,0.2": "Row 5, column “Modifier”: “0.2” could be a percentage or a fraction",
        top + "Heal,A,1.000": "could be thousands or a fraction",
        top + "Heal,A,lots": "Row 5, column “Modifier”: “lots” is not a whole number.",
        top + "Heal,A,": "Row 5, column “Modifier”: This field is required",
        top + "Heal,A,101": "Row 5, column “Modifier”: Ensure this value is less than or equal",
        top + "Heall,A,1": "Row 5, column “Skill”: “Heall” is no skill of this rulebook. Did you",
        top + "heal,FINE,6": "Row 5, column “Task”: “Fine” is in row 4 too",
        top + "Heal,Cuts, deep,5": "Row 5, column D: “5” is under no heading",
        top + 'Heal,"Open,5\nHeal,B,5': "Row 5 has a quotation mark",
        "Skill,Task\nHeal,A": "no column for “Die modifier”",
        "Skill,Task,TN,Modifier\n": "“TN” and “Modifier” mean the same",
        "Name,Blind\nHeal,maybe": "Row 2, column “Blind”: “maybe” is neither yes nor no",
        "Name,Attribute\nFishing,AGI": "Row 2, column “Category”: This field is required",
        "Name,Key\nNature,heal": "Row 2, column “Name”: “Nature” already exists",
        "Name,Key\nHeal,heal\nMend,heal": "Row 3, column “Key”: Row 2 has this key too",
        "Skill,Task,Modifier\nHeal,竜、,1".encode("shift_jis"): "UTF-8 CSV",
        "Dear diary": "No header row",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500): "neither CSV nor XLSX",
        workbook([HEADER])[:900]: "cannot be read",
        workbook([HEADER], [HEADER]): "one sheet at a time",
        workbook([HEADER, ["Heal", "A", 0.2]]): "could be a percentage or a fraction",
        workbook([HEADER, ["Heal", "A", "=1+1"]]): "Row 2, column C is a formula",
        workbook([HEADER, ["Heal", "#REF!", 1]]): "Row 2, column B shows the error",
        workbook([HEADER, ["Heal", datetime.date(2020, 1, 2), 1]]): "Row 2, column B is a date",
    }
    for data, told in refusals.items():
        assert told in problems(editor, ours, data)
    assert rules_of(ours) == before


def test_a_file_past_a_limit_is_refused(ours, editor):
    rows = [HEADER, *(["Heal", f"Task {n}", 1] for n in range(5001))]
    padding, small = b" " * 17 * 2**20, workbook(rows[:2])
    far = repacked(small, "sheet1.xml", lambda xml: xml.replace(b'r="2"', b'r="999999999"'))
    refusals = {
        PLAIN + "\n" * 2**21: "larger than 2 MB",
        "\n".join(",".join(map(str, row)) for row in rows): "more than 5,000 rows",
        workbook(rows): "more than 5,000 rows",
        repacked(small, "sheet1.xml", lambda xml: xml + padding): "unpacks to more than 16 MB",
        far: "runs past row 50,000",
        workbook(rows[:102]): "Heal has room for 100 table rows",
    }
    for data, told in refusals.items():
        assert told in problems(editor, ours, data)


def test_an_import_is_previewed_saved_once_and_reverted_whole(ours, editor):
    before = rules_of(ours)
    rows = ["Name,Category,Attribute,Opposed by,Learned", "Hide,primary,Agility,Seek,yes"]
    preview = upload(editor, ours, "\n".join([*rows, "Seek,Primary,SPR,,", "heal,Primary,AGI,,"]))
    assert "Not read: Learned" in text(preview)
    assert "Changed the skill “Heal” Attribute: MAG → AGI" in text(preview)
    assert rules_of(ours) == before
    confirm(editor, ours, preview)
    assert "This file changes nothing" in confirm(editor, ours, preview).text
    after = rules_of(ours).skills
    assert (after["hide"].opposed_by, after["heal"].attribute) == ("seek", "AGI")
    assert after["heal"].description == before.skills["heal"].description
    assert "gm · Imported from a file" in text(editor.get(url(ours, "history")))
    revert(editor, ours)
    assert {k: s for k, s in rules_of(ours).skills.items() if not s.retired} == before.skills


def test_an_import_is_previewed_again_if_the_rules_have_changed(ours, editor):
    preview = upload(editor, ours, "Name,Attribute\nHeal,AGI")
    save(editor, url(ours.skills.get(key="heal")), {"attribute": "VIT"})
    assert "Attribute: VIT → AGI" in confirm(editor, ours, preview).text
    assert rules_of(ours).skills["heal"].attribute == "VIT"


def test_a_full_table_still_fits_its_page(campaign_in, editor):
    ours = own_rulebook(campaign_in("ffrpg"))
    skill = ours.skills.create(name="Fishing", category="wilderness", attribute="SPR")
    rows = "".join(f"Fishing,Task {n},1,yes\n" for n in range(100))
    confirm(editor, ours, upload(editor, ours, "Skill,Task,Modifier,Retired\n" + rows))
    save(editor, url(skill), uses=[{"name": f"Use {n}"} for n in range(15)])
    save(editor, url(skill), {"tasks-99-number": 2})
    assert rules_of(ours).skills["fishing"].tasks[99].number == 2
