"""Keeps a user's words plain inside BBCode and Markdown, and gets them back unchanged."""

import re

_ZERO_WIDTH_SPACE = "\u200b"

_MARKDOWN_MARKS = re.compile(
    r"""
      [\\`*_~|\[\]<>&\#@^$]     # emphasis, code, links, HTML, tables, mentions, maths
    | :(?=\S)                   # bare links and :emoji:
    | (?<=www)\.
    | (?<![^\r\n])[-+=]         # a list, a rule, or a heading's underline
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"(?<![^\r\n])([0-9]+)([.)])(?!\S)")
_INDENT = re.compile(r"(?<![^\r\n])[ \t]")
_MARKDOWN_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#(9|32);")


def bbcode_text(text: str) -> str:
    """No escape works on every forum, so an invisible space breaks each tag and @mention."""
    return re.sub(r"[\[@]", rf"\g<0>{_ZERO_WIDTH_SPACE}", text)


def from_bbcode_text(text: str) -> str:
    return re.sub(rf"([\[@]){_ZERO_WIDTH_SPACE}", r"\1", text)


def markdown_text(text: str) -> str:
    """For CommonMark and for Discord. Line breaks stay, and no line can start a block."""
    text = _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN_MARKS.sub(r"\\\g<0>", text))
    # An indent would start a code block, and a backslash cannot escape a space.
    return _INDENT.sub(lambda space: f"&#{ord(space[0])};", text)


def from_markdown_text(text: str) -> str:
    return _MARKDOWN_ESCAPE.sub(lambda found: found[1] or chr(int(found[2])), text)
