"""Renders a note's Markdown."""

from typing import Any

from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

register = template.Library()

# No HTML, and no images: fetching one would tell its host who is reading.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")


def _no_alignment(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    """A table's alignment is an inline style, which the CSP forbids."""
    tokens[index].attrs.pop("style", None)
    return str(renderer.renderToken(tokens, index, options, env))


_MARKDOWN.add_render_rule("th_open", _no_alignment)
_MARKDOWN.add_render_rule("td_open", _no_alignment)


@register.filter
def markdown(text: str) -> SafeString:
    return SafeString(_MARKDOWN.render(text))
