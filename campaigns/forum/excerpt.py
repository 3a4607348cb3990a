"""Rewrites a post’s Markdown for Discord. Emphasis, quotes and lists stay; the rest is text."""

from dataclasses import dataclass
from functools import lru_cache

from markdown_it.tree import SyntaxTreeNode

from campaigns.prose import markdown_reader
from campaigns.timeline.text import with_totals
from campaigns.timeline.visibility import SeenPost
from characters.files.markup import markdown_text
from rules.engine.dicebox import Total

_READER = markdown_reader()
MARKS = {"strong": "**", "em": "*", "s": "~~"}
_BETWEEN = {"root": "\n\n", "tr": " · "}
_INLINE = ("inline", "link", *MARKS)


def for_discord(post: SeenPost, longest: int | None) -> str:
    """It cannot mention anyone, hide a link's address, or leave markup open where it is cut."""
    return _Excerpt(longest or float("inf")).of(post)


@lru_cache(maxsize=4)
def _tree(text: str, dice: tuple[Total, ...]) -> SyntaxTreeNode:
    """A long post is cut several times before it fits."""
    return SyntaxTreeNode(_READER.parse(with_totals(text, dice)))


@dataclass
class _Excerpt:
    room: float
    """How many more characters it takes. Each node counts as one, for its markup."""

    def of(self, post: SeenPost) -> str:
        text = self._node(_tree(post.text, post.dice))
        return f"{text}…" if self.room < 0 else text

    def _node(self, node: SyntaxTreeNode) -> str:
        self.room -= 1
        if self.room < 0:
            return ""
        if node.type in ("text", "code_inline", "code_block", "fence"):
            return self._words(node.content.rstrip("\n"))
        if node.type in ("softbreak", "hardbreak"):
            return "\n"
        between = "" if node.type in _INLINE else _BETWEEN.get(node.type, "\n")
        inner = between.join(filter(None, map(self._node, node.children)))
        return inner and self._around(node, inner)

    def _around(self, node: SyntaxTreeNode, inner: str) -> str:
        if mark := MARKS.get(node.type):
            return f"{mark}{inner.strip()}{mark}"
        if node.type == "link" and node.markup != "autolink":
            return inner + self._words(f" ({node.attrs['href']})")
        if node.type == "list_item":
            return f"{node.info}. {inner}" if node.info else f"- {inner}"
        if node.type == "blockquote":
            return "\n".join(f"> {line.removeprefix('> ')}" for line in inner.split("\n"))
        return inner

    def _words(self, text: str) -> str:
        kept = text if len(text) <= self.room else text[: max(int(self.room), 0)]
        self.room -= len(text)
        # Leading spaces go round the escape, which would write them as Discord cannot read.
        return "\n".join(
            " " * line[:1].isspace() + markdown_text(line.lstrip()) for line in kept.split("\n")
        )
