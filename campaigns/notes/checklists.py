"""Finds the `- [ ]` boxes in a note's Markdown, and ticks them there."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from campaigns.prose import markdown_reader
from characters.web.ids import stamp_of

MOST_BOXES = 300
"""Each is a form on the page. Any more stay as they were typed."""

_ITEM = re.compile(r"\[([ xX])\][ \t]+(?=\S)")
_BOX = re.compile(r"\[[ xX]\]")
_LINE_STARTS = re.compile(r"(?<=\n)|(?<=\r)(?!\n)")


@dataclass(frozen=True)
class Box:
    key: str
    """Stands for its words, so it is found again after the lines around it have changed."""
    line: int
    done: bool
    label: str


def _mark_items(state: StateCore) -> None:
    """Moves the box from an item's words into the `meta` of its opening token."""
    tokens, found = state.tokens, 0
    for item, paragraph, words in zip(tokens, tokens[1:], tokens[2:], strict=False):
        opens = (item.type, paragraph.type) == ("list_item_open", "paragraph_open")
        if opens and found < MOST_BOXES and (box := _ITEM.match(words.content)):
            words.content = words.content[box.end() :]
            item.meta.update(done=box[1] != " ", words=words)
            item.attrSet("class", "task")
            found += 1


READER = markdown_reader()
READER.core.ruler.before("inline", "checklists", _mark_items)


def boxes_among(tokens: Iterable[Token]) -> list[Box]:
    items = [(each.meta["words"], each.meta["done"]) for each in tokens if "done" in each.meta]
    alike, passed = Counter(words.content for words, _ in items), Counter[str]()
    found = []
    for words, done in items:
        passed[words.content] += 1
        # Items with the same words are told apart by their order, for as long as none is added.
        key = stamp_of(words.content, passed[words.content], alike[words.content])
        label = "".join(each.content or " " * ("break" in each.type) for each in words.children)
        found.append(Box(key, words.map[0], done, label.strip() or words.content))
    return found


def boxes_in(text: str) -> list[Box]:
    return boxes_among(READER.parse(text))


def ticked(text: str, boxes: Iterable[tuple[Box, bool]]) -> str:
    """The text with some of its own boxes set."""
    lines = _LINE_STARTS.split(text)
    for box, done in boxes:
        lines[box.line] = _BOX.sub("[x]" if done else "[ ]", lines[box.line], count=1)
    return "".join(lines)
