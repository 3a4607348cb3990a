"""The one guard against formulas in exported spreadsheets."""

import re

from hypothesis import given
from hypothesis import strategies as st

from rules.spreadsheets.guards import guarded, unguarded


@given(st.text("'\"=+-@＝; \t\r\na"))
def test_no_cell_starts_a_formula_and_the_text_comes_back_whole(text):
    cells = re.split("[;\t\r\n]", guarded(text))
    assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@＝"))]
    assert unguarded(guarded(text)) == text
