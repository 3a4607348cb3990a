"""A note's Markdown as HTML. It is rendered once for each text, however often pages are sent."""

from functools import lru_cache

from django.utils.safestring import SafeString
from markdown_it.token import Token

from campaigns.notes.checklists import READER, Box, boxes_among

# The reader replaces this character wherever it is typed.
_CUT = "\0"


@lru_cache(maxsize=256)
def passages(text: str) -> tuple[tuple[SafeString, Box | None], ...]:
    """The HTML in pieces, each with the box that follows it, since a box depends on its reader."""
    tokens = []
    for token in READER.parse(text):
        tokens.append(token)
        if "done" in token.meta:
            tokens.append(Token("text", "", 0, content=_CUT))
    pieces = READER.renderer.render(tokens, READER.options, {}).split(_CUT)
    boxes: list[Box | None] = [*boxes_among(tokens), None]
    return tuple(zip(map(SafeString, pieces), boxes, strict=True))
