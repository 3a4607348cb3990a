"""A pasted sheet may give an attribute that its rulebook adds."""

from dataclasses import replace

import pytest

from characters.files.imports import arrive
from rules.engine.rulebook import Attribute
from rules.shipped.files import shipped_rulebook

BOOK = shipped_rulebook("ffrpg-3e")
LUCKY = replace(BOOK, attributes={"LCK": Attribute(key="LCK", name="Luck", start=5)})
SHEET = "Name: Dario\nAttributes: STR 6, VIT 6, AGI 10, SPD 6, MAG 6, SPR 6"


@pytest.mark.parametrize(("more", "score"), [(", LCK 7", 7), ("\nLuck: 7 (31)", 7), ("", 5)])
def test_it_is_read_by_either_name_and_never_asked_for(more, score):
    read = arrive(SHEET + more, LUCKY)
    assert (LUCKY.score(read.sheet, "LCK"), read.missing, read.rest) == (score, [], "")


def test_it_is_kept_by_a_rulebook_that_lacks_it():
    read = arrive(f"{SHEET}, LCK 7", BOOK)
    assert "LCK 7" in read.rest
