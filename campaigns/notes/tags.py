"""Renders a note's Markdown."""

from django import template
from django.utils.safestring import SafeString

from campaigns.prose import markdown_reader

register = template.Library()

_MARKDOWN = markdown_reader()


@register.filter
def markdown(text: str) -> SafeString:
    return SafeString(_MARKDOWN.render(text))
