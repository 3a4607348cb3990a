"""Every sheet comes back the same from its file and from its copied text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.files.export import as_json, to_file
from characters.files.fitting import idle_parts
from characters.files.forum_text import as_bbcode, as_markdown, post_of
from characters.files.imports import arrive, system_named
from rules.engine.systems import SYSTEMS
from rules.shipped.files import shipped_rulebook
from tests.characters.files.sheets import DAY, comparable, names, sheets


@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=30)
@given(data=st.data(), name=names)
def test_a_sheet_comes_back_from_json_bbcode_and_markdown(system, data, name):
    book = shipped_rulebook(system)
    sheet = data.draw(sheets(book))
    post = post_of(name, sheet, book, DAY)
    for text in (as_json(to_file(name, sheet, book, DAY)), as_bbcode(post), as_markdown(post)):
        back = arrive(text.replace("\n", "\r\n"), book, DAY)
        assert (back.name, comparable(back.sheet)) == (name, comparable(sheet)), text
        assert (back.doubts.questions, back.doubts.rest) == ({}, []), text
        assert set(back.doubts.remarks) == set(idle_parts(book, sheet, DAY)), text
        assert system_named(text) == system
