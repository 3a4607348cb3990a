"""The formula language."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.errors import Refused
from rules.engine.formulas import parse, spread_of
from rules.engine.terms import total

NAMES = {"Level": 3, "STR": 7, "AGI": 9, "XP": 40, "M.EVA": 5, "Max HP": 50, "Ночь": 2}


@pytest.mark.parametrize(
    ("typed", "faces", "value"),
    [
        ("2 x STR + d10", [4], 18),
        ("2xstr+D10", [4], 18),
        ("STR x2", [], 14),
        ("(2d8+24)*1.5", [3, 4], 46),
        ("d%", [100], 100),
        ("2d20kh1", [4, 17], 17),
        ("2D20KL", [4, 17], 4),
        ("4d6k3", [1, 5, 2, 6], 13),
        (" 1 d 4 – 10 ", [3], -7),
        ("d6x10", [2], 20),
        ("(Level + AGI) × 3", [], 36),
        ("XP ÷ 3 + m eva", [], 18),
        ("max hp/4 x level", [], 37),
        ("Max(1, STR − AGI) + MIN (ночь, 5)", [], 3),
        ("floor(STR/2) + floor(AGI/2)", [], 7),
        ("STR/2 + AGI/2", [], 8),
        ("ceil(STR / 3) * -1", [], -3),
        ("-1/2", [], -1),
        ("0.1 * 3 * 10", [], 3),
        ("10 - 3 - 2", [], 5),
    ],
)
def test_it_reads_what_people_write(typed, faces, value):
    result = parse(typed).work_out(NAMES, faces)
    assert result.value == total(result.terms) == value


def test_a_result_explains_itself():
    result = parse("2*str + d10 - 1").work_out(NAMES, [4])
    assert result.working == "2 × STR 7 + [4] − 1"
    assert [(term.label, term.amount) for term in result.terms] == [
        ("2 × STR 7", 14),
        ("[4]", 4),
        ("1", -1),
    ]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("2 + * 3", "2 + ▸* 3"),
        ("(Level + AGI) × 3 gil", "Leave out “gil”"),
        ("1,000", "no comma"),
        ("50% * STR", "50 / 100"),
        ("Level^2", "Level × Level"),
        ("2d6 3", "2d6 ▸3"),
        ("(1 + 2", "closing bracket"),
        ("1 +", "1 +▸"),
        ("2 * STRR", "2 * ▸STRR”. Did you mean STR?"),
        ("Levle", "Did you mean Level?"),
        ("1 + 101d6", "1 + ▸101d6"),
        ("60d6 + 41d4", "100 dice"),
        ("d1001", "1000 sides"),
        ("2d6kh3", "Keep from 1 to 2"),
        ("min(1)", "two or more"),
        ("1 / (d6 - 1)", "zero"),
        ("99999 * 99999", "999,999,999"),
        ("(" * 13 + "1" + ")" * 13, "12 deep"),
        ("1+" * 100 + "1", "200 characters"),
        ("__import__('os')", "▸__import__"),
        ("ceıl(1)", "ceıl▸("),
        ("", "Write a formula"),
    ],
)
def test_a_mistake_is_refused_with_its_place(typed, said):
    with pytest.raises(Refused) as refusal:
        spread_of(parse(typed), NAMES)
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    "typed",
    ["2d6 + STR", "(2d8+24)*1.5", "3d6kh2", "max(d6, 2d4) - d4", "d6 * (d4 - 2)", "d8 / d4", "7/2"],
)
def test_the_range_and_average_are_those_of_every_throw(typed):
    formula = parse(typed)
    throws = product(*(range(1, sides + 1) for sides in formula.dice))
    values = [formula.work_out(NAMES, faces).value for faces in throws]
    spread = spread_of(formula, NAMES)
    assert (spread.lowest, spread.highest) == (min(values), max(values))
    assert spread.average == Fraction(sum(values), len(values))


def test_an_average_with_too_many_cases_is_left_out():
    assert str(spread_of(parse("100d1000"), {})) == "100 to 100000, 50050 on average"
    assert str(spread_of(parse("100d1000kh50"), {})) == "50 to 50000"


PIECES = ["d", "%", "kh", "x", "STR", "max(", "floor(", "1.5", "999999", *"0126+-–*/(), .é"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20))
def test_anything_gives_a_value_in_its_range_or_a_refusal(typed):
    try:
        formula = parse(typed)
        spread = spread_of(formula, NAMES)
    except Refused:
        return
    assert spread.lowest <= formula.work_out(NAMES, formula.dice).value <= spread.highest
    assert parse(str(formula)).dice == formula.dice
