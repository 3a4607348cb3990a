"""A post's Markdown, and the dice written in it as [[2d6+3]]."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import unescape
from typing import Any

from django.utils.html import escape, format_html, strip_tags
from django.utils.safestring import SafeString
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.prose import markdown_reader
from rules.engine.dicebox import Total
from rules.engine.wording import number

_BRACKETS = re.compile(r"\[\[([^\[\]\n]{1,400})\]\]")
# A die where a formula would have one, so that [[a d20 aside]] stays text and [[2d6+]] is an error.
_DIE = re.compile(r"(^|[-+−–—*×·/÷(,]|(?<![a-z])x)[\d ]*d ?[\d%]", re.IGNORECASE)


def _read_dice(state: StateInline, silent: bool) -> bool:
    found = _BRACKETS.match(state.src, state.pos, state.posMax)
    if found is None or not _DIE.search(found[1]):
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


def _paired(typed: Iterable[str], dice: Sequence[Total]) -> Iterator[Total | None]:
    """The total of each, or None for one that was plain text when it was posted."""
    waiting = list(dice)
    for formula in typed:
        yield waiting.pop(0) if waiting and waiting[0].is_of(formula) else None


@lru_cache(maxsize=1024)
def as_html(text: str, dice: tuple[Total, ...]) -> SafeString:
    return SafeString(_READER.render(text, {"dice": _paired(formulas(text) if dice else (), dice)}))


@lru_cache(maxsize=1024)
def as_plain(text: str, dice: tuple[Total, ...]) -> str:
    """On one line, without its markup."""
    return " ".join(
        unescape(strip_tags(_READER.render(with_totals(text, dice), {"dice": iter(())}))).split()
    )


def with_totals(text: str, dice: Sequence[Total]) -> str:
    """The Markdown for use elsewhere, with each formula's result in its place."""
    if not dice:
        return text

    def label(found: re.Match[str]) -> str:
        return f"d{found.start()}"

    # Labelling the formulas shows which of them the reader takes for dice.
    typed = {label(found): found[1] for found in _BRACKETS.finditer(text)}
    labelled = _BRACKETS.sub(lambda f: f"[[{label(f)}]]" if _DIE.search(f[1]) else f[0], text)
    read = [each for each in formulas(labelled) if each in typed]
    totals = dict(zip(read, _paired((typed[each] for each in read), dice), strict=True))

    def written(found: re.Match[str]) -> str:
        total = totals.get(label(found))
        return f"**{number(total.value)}** ({total.formula})" if total else found[0]

    return _BRACKETS.sub(written, text)
