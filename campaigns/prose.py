"""The Markdown of posts and notes."""

from typing import Any

from markdown_it import MarkdownIt

DEEPEST = 20
"""Each level of a quotation reads all of its lines again."""


def markdown_reader() -> MarkdownIt:
    """A new one, for the caller to add its own rules to.

    It takes no HTML, and no images: fetching one would tell its host who is reading.
    """
    reader = MarkdownIt("js-default", {"breaks": True, "maxNesting": DEEPEST}).disable("image")
    reader.add_render_rule("th_open", _no_alignment)
    reader.add_render_rule("td_open", _no_alignment)
    return reader


def _no_alignment(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    """A table's alignment is an inline style, which the CSP forbids."""
    tokens[index].attrs.pop("style", None)
    return str(renderer.renderToken(tokens, index, options, env))
