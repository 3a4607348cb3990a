"""Seeded nonsense is read or refused, and whatever is read can be stored and saved again."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

from characters.files.doubts import MOST_SEARCHES
from characters.files.export import as_json, to_file
from characters.files.format import storable
from characters.files.imports import arrive
from characters.files.parsing import parse
from characters.files.paste.vocabulary import Vocabulary
from rules.engine.checks import Scene
from rules.engine.errors import Refused
from rules.engine.sheet import dump_sheet
from rules.engine.skill_lines import ratings
from rules.engine.systems import SYSTEMS
from rules.shipped.files import shipped_rulebook
from tests.characters.files.nonsense import nonsense

HERE = Path(__file__).parent
VALUES = [None, True, -1, 0, 1.5, 1e99, 10**30, "", " ", "x" * 400, "\x00", "\ud800", [], {}, [[]]]


def survives(text, book, dice):
    """Whether it was read at all."""
    with suppress(Refused):
        asked = arrive(text, book).doubts.questions.values()
        read = arrive(text, book, answers={q.field: dice.choice(q.options) for q in asked})
        sheet, doubts = read.with_rest_as_notes(), read.doubts
        ratings(Scene(book=book, sheet=sheet))
        SYSTEMS[book.system].problems(book, sheet)
        shown = [read.name, *doubts.unmatched, *doubts.remarks, *(q.text for q in asked)]
        assert storable("".join(shown)), text
        assert "\\u0000" not in json.dumps(dump_sheet(sheet)).replace("\\\\", ""), text
        saved = as_json(to_file("Anyone", sheet, book)).encode()
        try:
            return bool(parse(saved))
        except Refused as refusal:
            pytest.fail(f"{refusal} {text!r}")
    return False


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_paste_breaks_the_reader(system):
    dice, book = random.Random(system), shipped_rulebook(system)
    assert sum(survives(nonsense(dice), book, dice) for _ in range(50)) > 35


@pytest.mark.parametrize("kept", [*(f"version-1/{key}" for key in SYSTEMS), "version-2/ffrpg"])
def test_no_value_anywhere_in_a_file_breaks_the_reader(kept):
    system = Path(kept).name
    dice, book, read = random.Random(system), shipped_rulebook(system), 0
    for _ in range(200):
        holder = file = json.loads((HERE / f"{kept}.json").read_text())
        while True:
            key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not isinstance(holder[key], dict | list) or dice.random() < 0.2:
                break
            holder = holder[key]
        if isinstance(holder, dict) and dice.random() < 0.2:
            holder[str(dice.choice(VALUES))] = holder.pop(key)
        else:
            holder[key] = dice.choice(VALUES)
        read += survives(json.dumps(file), book, dice)
    assert read > 10


@pytest.mark.parametrize("unit", ['"', "(", "[b", "_", "1", "1,", "a ", "\\", "Name: "])
def test_a_long_run_of_one_thing_is_read_to_its_end(unit):
    """A pattern that backtracks would not finish these."""
    run = unit * (50_000 // len(unit))
    assert arrive(f"{run}\n\nAxes 30", shipped_rulebook("ffrpg")).sheet.skills == {"axes": 30}


def test_the_search_for_near_misses_is_bounded(monkeypatch):
    searches = []
    monkeypatch.setattr(Vocabulary, "near_misses", lambda _, label: searches.append(label) or [])
    read = arrive("STR 5, " + "Swrods 1," * 1500, shipped_rulebook("ffrpg"))
    assert read.rest.count("Swrods") == 1500
    assert len(searches) == MOST_SEARCHES
