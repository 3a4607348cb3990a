"""A post's Markdown, and the dice written in it as [[2d6+3]]."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import unescape
from itertools import count
from typing import Any

from django.utils.html import escape, format_html, strip_tags
from django.utils.safestring import SafeString
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.prose import markdown_reader
from rules.engine.dicebox import Total
from rules.engine.wording import number

# Only what starts like a formula, so that [[an aside]] stays text and [[2d6+]] is an error.
_DICE = re.compile(r"\[\[([-+−\d ]{0,40}d ?[\d%][^\[\]\n]{0,80})\]\]", re.IGNORECASE)


def _read_dice(state: StateInline, silent: bool) -> bool:
    found = _DICE.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        state.push("dice", "", 0).content = found[1]
    state.pos = found.end()
    return True


def _show_dice(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    total = next(env["dice"], None)
    return total_html(total) if total else escape(f"[[{tokens[index].content}]]")


_READER = markdown_reader()
_READER.inline.ruler.before("link", "dice", _read_dice)
_READER.add_render_rule("dice", _show_dice)
# A post is no section of the page, so its headings stay out of the page's outline.
_READER.add_render_rule("heading_open", lambda *_: '<p class="lead">')
_READER.add_render_rule("heading_close", lambda *_: "</p>")


def total_html(total: Total) -> SafeString:
    return format_html(
        '<span class="total"><b>{}</b> <small>{}: {}</small></span>',
        number(total.value),
        total.formula,
        total.working,
    )


def formulas(text: str) -> list[str]:
    """Those that a reader would see, and so none in code or in a link's address."""
    inline = (child for block in _READER.parse(text) for child in block.children or ())
    return [token.content for token in inline if token.type == "dice"]


@lru_cache(maxsize=1024)
def as_html(text: str, dice: tuple[Total, ...]) -> SafeString:
    return SafeString(_READER.render(text, {"dice": iter(dice)}))


def as_plain(text: str, dice: Sequence[Total]) -> str:
    """On one line, without its markup."""
    return " ".join(
        unescape(strip_tags(_READER.render(with_totals(text, dice), {"dice": iter(())}))).split()
    )


def with_totals(text: str, dice: Sequence[Total]) -> str:
    """The Markdown for use elsewhere, with each formula's result in its place."""
    # Numbering the formulas shows which of them the reader takes for dice.
    numbers = count()
    numbered = _DICE.sub(lambda _: f"[[d{next(numbers)}]]", text)
    totals = dict(zip(formulas(numbered), dice, strict=False))
    places: Iterator[int] = count()

    def written(found: re.Match[str]) -> str:
        total = totals.get(f"d{next(places)}")
        return f"**{number(total.value)}** ({total.formula})" if total else found[0]

    return _DICE.sub(written, text)
