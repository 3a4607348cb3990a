"""Stock and loot are read as GMs type and paste them."""

import pytest
from django.core.exceptions import ValidationError

from campaigns.shops.lines import Line, Lines


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("Potion", Line("Potion")),
        ("Potion ×3", Line("Potion", 3)),
        ("- 3x Potion", Line("Potion", 3)),
        ("3 Potions", Line("Potions", 3)),
        ("Rope x 3, 10", Line("Rope", 3, 10)),
        ("Rope, 10 gil, x3", Line("Rope", 3, 10)),
        ("Mythril Sword\t1,200", Line("Mythril Sword", None, 1200)),
        ("Hi-Potion - 150G", Line("Hi-Potion", None, 150)),
        ("Tent 1,000 gil", Line("Tent", None, 1000)),
        ("Fire 2", Line("Fire 2")),
        ("2 X-Potion", Line("X-Potion", 2)),
        ("Box, small: 5", Line("Box, small", None, 5)),
    ],
)
def test_a_line_gives_a_name_a_count_and_a_price(typed, line):
    assert Lines().clean(f"\r\n{typed} \r\n") == (line,)


@pytest.mark.parametrize("typed", ["Rope ×0", "Rope ×10000", "Rope, 0", "R" * 81])
def test_a_line_out_of_bounds_is_named(typed):
    with pytest.raises(ValidationError, match=typed[:10]):
        Lines().clean(typed)


@pytest.mark.parametrize("typed", ["120 gil", "1,200G", "500 XP", "Gil x120", "gil: 120"])
def test_gil_or_xp_is_not_taken_for_an_item(typed):
    with pytest.raises(ValidationError, match="amount"):
        Lines().clean(typed)
