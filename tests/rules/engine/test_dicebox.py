"""Plain dice formulas."""

import pytest

from rules.engine.dicebox import add_up, as_check, values_for
from rules.engine.errors import Refused
from rules.engine.formulas import parse


@pytest.mark.parametrize(
    ("formula", "sides", "dice", "total"),
    [
        ("2d6+3", (6, 6), [4, 5], "12"),
        ("D20", (20,), [17], "17"),
        ("d%", (100,), [100], "100"),
        (" 1 d 4 − 10 ", (4,), [3], "−7"),
        ("5+d8-2d4+0", (8, 4, 4), [8, 1, 2], "10"),
        ("100d1000", (1000,) * 100, [2] * 100, "200"),
    ],
)
def test_a_formula_casts_its_dice_and_adds_them_up(formula, sides, dice, total):
    assert as_check("boogey", parse(formula), {}).dice == sides
    assert add_up(parse(formula), {}, dice).headline == f"Total {total}"


@pytest.mark.parametrize(
    "formula",
    [
        *("", "7", "d", "2d", "2d6 3", "2d6+", "STR+d6", "2d6d6", "6/(d6-1)", "1.5d6", "٢d6"),
        *("0d6", "d0", "d1", "d1001", "101d6", "60d6+41d4", "d6+999999999", "d6" + "+1" * 100),
    ],
)
def test_anything_else_is_refused(formula):
    with pytest.raises(Refused):
        values_for(parse(formula), None)
