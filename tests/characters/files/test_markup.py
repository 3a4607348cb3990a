"""A user's words stay words in BBCode and Markdown, and paste back unchanged."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from characters.files.markup import bbcode_text, from_bbcode_text, from_markdown_text, markdown_text

PIECES = [*"\\`*_~|[]<>&#@^$:.-+=()!/ \t\n\r1ab\u200b", "&#32;", "www.", "[b]", "1. ", "    "]
awkward = st.lists(st.sampled_from(PIECES), max_size=20).map("".join)


@settings(max_examples=300)
@given(awkward | st.text())
def test_escaped_text_pastes_back_unchanged(text):
    assert from_bbcode_text(bbcode_text(text)) == text
    assert from_markdown_text(markdown_text(text)) == text


@settings(max_examples=300)
@given(awkward)
def test_a_markdown_reader_finds_only_the_words(text):
    blocks = MarkdownIt("js-default", {"html": True}).parse(markdown_text(text))
    inline = [token for block in blocks for token in block.children or []]

    assert {block.type for block in blocks} <= {"paragraph_open", "inline", "paragraph_close"}
    assert {token.type for token in inline} <= {"text", "softbreak", "hardbreak"}
    assert "".join("".join(token.content for token in inline).split()) == "".join(text.split())


def test_bbcode_looks_the_same_but_holds_no_tag_or_mention():
    text = "[/b][url=https://example.com]Bob[/url] @gm [*]"

    assert not re.search(r"\[[/\w*]|@\w", bbcode_text(text))
    assert bbcode_text(text).replace("\u200b", "") == text


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("<@123> @everyone", r"\<\@123\> \@everyone"),
        ("||spoiler|| :frog:", r"\|\|spoiler\|\| \:frog:"),
        ("https://example.com www.example.com", r"https\://example.com www\.example.com"),
        ("-# small", r"\-\# small"),
    ],
)
def test_what_discord_and_forums_add_to_markdown_is_escaped_too(text, escaped):
    assert markdown_text(text) == escaped


@pytest.mark.parametrize("text", ["Riding (Chocobo)", "Lore: Half-Elves, 1.5 + 2", "Zoë’s −20%!"])
def test_ordinary_words_are_left_alone(text):
    assert bbcode_text(text) == markdown_text(text) == text
