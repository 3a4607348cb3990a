"""A note copies as BBCode and as Markdown, and what was text in it stays text."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from campaigns.notes.copying import copies
from campaigns.prose import markdown_reader
from tests.campaigns.notes.pages import copied, write

NOTE = """\
## The *vault*
It is **very** ~~old~~ `cold`.
See [the map](https://example.com/a_(b)?c=[1]).

> Who goes there?

- [x] Rope
- [ ] Tent
  1. Poles
  2. Pegs

| Who | Gil |
|---|---|
| Bob | 5 |

---
```
[b]x
```"""
TRICKS = "[b]a[/b] [/quote] [url=x]y @everyone <i>z</i> ![p](/p.png) `[/code]` &lt; 1 \\* 2"
FORUM = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def test_bbcode_has_the_notes_structure(me, campaign):
    assert copied(me, write(me, campaign, body=NOTE), "bbcode") == (
        "[b]Plan[/b]\n\n[b]The [i]vault[/i][/b]\n\n"
        "It is [b]very[/b] [s]old[/s] cold.\n"
        "See [url=https://example.com/a_%28b%29?c=%5B1%5D]the map[/url].\n\n"
        "[quote]Who goes there?[/quote]\n\n"
        "[list]\n[*]☑ Rope\n[*]☐ Tent\n[list=1]\n[*]Poles\n[*]Pegs\n[/list]\n[/list]\n\n"
        "[b]Who[/b] | [b]Gil[/b]\nBob | 5\n\n――――――――――\n\n[code][\u200bb]x[/code]"
    )


def test_typed_tags_and_mentions_are_broken_in_bbcode(me, campaign):
    copy = copied(me, write(me, campaign, "[img]x[/img]", TRICKS), "bbcode")
    assert re.findall(r"\[(?!\u200b)[^\]]*\]", copy) == ["[b]", "[/b]", "[url=/p.png]", "[/url]"]
    assert "@everyone" not in copy


@pytest.mark.parametrize("body", [NOTE.replace("_(b)?c=[1]", ""), TRICKS, "7. a\n8. b\n\n\\- c"])
def test_a_forum_shows_the_markdown_as_the_note_is_shown_here(me, campaign, body):
    copy = copied(me, write(me, campaign, "Plan #", body), "markdown")
    here = markdown_reader().render(f"# Plan \\#\n{body}")
    assert FORUM.render(copy).replace(" />", ">") == here


@given(st.lists(st.sampled_from([*"\n *_`[]()<>!#|\\-a", "\n- ", "[ ] ", "1. ", "~~", "/b]"])))
def test_any_text_copies_with_its_tags_closed(pieces):
    copy = copies("Plan", "".join(pieces))["BBCode"]
    for tag in ("b", "i", "s", "url", "quote", "list", "code"):
        assert len(re.findall(rf"\[{tag}[\]=]", copy)) == copy.count(f"[/{tag}]")


def test_the_deepest_nesting_is_shown_and_copied(me, campaign):
    body = f"{'*' * 4000}a{'*' * 4000}\n\n{'> - ' * 2000}b"
    assert "[b]a[/b]" in copied(me, write(me, campaign, body=body), "bbcode")
