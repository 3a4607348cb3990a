"""Applying, describing and taking back changes, and what a finished build may add."""

from dataclasses import replace

import pytest

from rules.engine.advancement import level_up, objections
from rules.engine.changes import Change, apply
from rules.engine.describe import describe, misfit
from rules.engine.errors import Refused
from tests.builds import scene_of
from tests.rules.engine.trying import having, stats

SCENE = having(scene_of("zodiac-d12"), hp=60, max_hp=70, gil=100, statuses={"Blind": 2})
BOOK, SHEET = SCENE.book, SCENE.sheet


@pytest.mark.parametrize(
    ("change", "line"),
    [
        (Change("hp", amount=-12), "HP −12 (60 → 48)"),
        (Change("growth", "swim", 2), "Swim growth +2 (0 → 2)"),
        (Change("skills", "acrobatics", before=1, after=2), "Acrobatics: 1 → 2"),
        (Change("statuses", "Blind", before=2), "Blind removed"),
    ],
)
def test_a_change_that_fits_is_clean_and_says_what_it_did(change, line):
    _, [step] = apply(SHEET, [change])
    assert (step.clean, describe(BOOK, step, SHEET, SHEET)) == (True, line)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (Change("hp", amount=25), "only 10 of 25 can be added"),
        (Change("gil", amount=-150), "only 100 of 150 can be taken"),
        (Change("level", amount=99), "only 98 of 99"),
        (Change("statuses", "Sleep", before=1, after=2), "no longer on the sheet"),
        (Change("statuses", "Blind", after=1), "already on the sheet"),
        (Change("skills", "acrobatics", before=3, after=4), "is now 1"),
    ],
)
def test_a_change_that_does_not_fit_says_why_and_what_was_made_replays(change, words):
    sheet, [step] = apply(SHEET, [change])
    assert not step.clean
    assert words in misfit(BOOK, step)
    assert apply(SHEET, [step.made])[0] == sheet


def test_a_lower_maximum_takes_hp_with_it_and_undoing_it_gives_both_back():
    sheet, steps = apply(SHEET, [Change("max_hp", amount=-30)])
    assert (sheet.hp, sheet.max_hp) == (40, 40)
    undone, steps = apply(sheet, [step.made.inverse() for step in reversed(steps)])
    assert undone == SHEET
    assert all(step.clean for step in steps)


def test_a_level_brings_the_points_that_the_gm_gives_and_stops_at_99():
    sheet, _ = apply(SHEET, level_up(BOOK, SHEET, 4))
    assert (sheet.level, sheet.stat_points) == (2, 4)
    with pytest.raises(Refused, match="99"):
        level_up(BOOK, replace(SHEET, level=99), 0)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"skills": {**SHEET.skills, "acrobatics": 2, "swim": 1}}, None),
        ({"attributes": stats("zodiac-d12", STR=12)}, None),
        ({"skills": {**SHEET.skills, "pick-pocket": 3}}, "19 used, but only 18"),
        ({"skills": {**SHEET.skills, "craft-item": 2}}, "cannot go down"),
        ({"attributes": stats("zodiac-d12", STR=13)}, "28 used, but only 27"),
        ({"attributes": stats("zodiac-d12", STR=9)}, "cannot go down"),
    ],
)
def test_a_finished_build_may_only_spend_what_it_has(changes, words):
    before, _ = apply(SHEET, level_up(BOOK, SHEET, 2))
    found = objections(BOOK, before, replace(before, **changes))
    assert [words in objection for objection in found] == ([True] if words else [])
