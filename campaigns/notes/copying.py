"""A note as BBCode or as Markdown for a forum. What was text here is text there."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from textwrap import indent
from urllib.parse import quote

from markdown_it.token import Token

from campaigns.notes.checklists import READER
from characters.files.markup import bbcode_text, markdown_text


@dataclass(frozen=True)
class Part:
    """A block that is already written, with the token that opened it."""

    token: Token
    text: str


class BBCode:
    MARKS = {"strong": "b", "em": "i", "s": "s"}

    def inline(self, token: Token, link: str, *, starts: bool) -> str:
        if token.type == "link_open":
            return f"[url={link}]"
        if token.nesting:
            return f"[{'/' * (token.nesting < 0)}{self.MARKS.get(token.tag, 'url')}]"
        return "\n" if token.tag == "br" else bbcode_text(token.content)

    def block(self, token: Token, parts: list[Part]) -> str:
        texts = [part.text for part in parts]
        match token.type.removesuffix("_open"):
            case "heading" | "th":
                return f"[b]{''.join(texts)}[/b]"
            case "blockquote":
                return f"[quote]{_apart(texts)}[/quote]"
            case "bullet_list" | "ordered_list":
                opening = "[list=1]" if token.tag == "ol" else "[list]"
                return "\n".join([opening, *(f"[*]{text}" for text in texts), "[/list]"])
            case "list_item" if "done" in token.meta:
                return ("☑ " if token.meta["done"] else "☐ ") + "\n".join(texts)
            case "fence" | "code_block":
                return f"[code]{bbcode_text(token.content.rstrip())}[/code]"
            case "hr":
                return "―" * 10
            case "tr":
                # Many forums have no tags for tables.
                return " | ".join(texts)
        return "\n".join(texts)


class Markdown:
    MARKS = {"strong": "**", "em": "*", "s": "~~"}

    def inline(self, token: Token, link: str, *, starts: bool) -> str:
        match token.type:
            case "link_open":
                return "["
            case "link_close":
                return f"]({link})"
            case "code_inline":
                fence = _fence(token.content, 1)
                space = " " * bool(len(fence) > 1 or token.content.startswith(" "))
                return f"{fence}{space}{token.content}{space}{fence}"
        if token.nesting:
            return self.MARKS[token.tag]
        return "  \n" if token.tag == "br" else _plain(token.content, starts=starts)

    def block(self, token: Token, parts: list[Part]) -> str:
        texts = [part.text for part in parts]
        match token.type.removesuffix("_open"):
            case "heading":
                return f"{'#' * int(token.tag[1])} {''.join(texts)}".replace("  \n", " ")
            case "blockquote":
                return indent(_apart(texts), "> ", lambda line: True)
            case "bullet_list" | "ordered_list":
                return "\n".join(map(self._item, parts))
            case "list_item":
                box = {True: "[x] ", False: "[ ] ", None: ""}[token.meta.get("done")]
                tight = any(part.token.hidden for part in parts)
                return box + ("\n".join(texts) if tight else _apart(texts))
            case "fence" | "code_block":
                fence = _fence(token.content, 3)
                return f"{fence}\n{token.content.rstrip()}\n{fence}"
            case "hr":
                return "___"
            case "tr":
                cells = (re.sub(r"(?<!\\)\|", r"\\|", text) for text in texts)
                rule = f"\n|{'---|' * len(parts)}" * (parts[0].token.tag == "th")
                return f"| {' | '.join(cells)} |{rule}"
        return "\n".join(texts)

    def _item(self, item: Part) -> str:
        marker = f"{item.token.info}{item.token.markup} "
        return marker + indent(item.text, " " * len(marker)).lstrip(" ")


Dialect = BBCode | Markdown


def _plain(text: str, *, starts: bool) -> str:
    """Only what starts a line could start a block, so the rest is escaped as if after a letter."""
    escaped = markdown_text(text) if starts else markdown_text(f"a{text}")[1:]
    # A closing "!" would turn a link that follows into a picture.
    return re.sub(r"!\Z", r"\\!", escaped)


def _fence(code: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", code))])


def _apart(blocks: Iterable[str]) -> str:
    return "\n\n".join(blocks)


def _words(dialect: Dialect, tokens: Iterable[Token]) -> Iterator[str]:
    link, starts = "", True
    for token in tokens:
        if token.type == "link_open":
            # No bracket in an address may close its tag.
            link = quote(str(token.attrs["href"]), safe="%/:?#@!$&*+,;=")
        yield dialect.inline(token, link, starts=starts)
        starts = token.tag == "br"


def _parts(dialect: Dialect, tokens: Iterator[Token]) -> list[Part]:
    """The blocks up to the end of the one that is open."""
    parts = []
    for token in tokens:
        if token.nesting < 0:
            break
        if token.type == "inline":
            text = "".join(_words(dialect, token.children or ()))
        else:
            text = dialect.block(token, _parts(dialect, tokens) if token.nesting else [])
        parts.append(Part(token, text))
    return parts


@lru_cache(maxsize=64)
def copies(title: str, body: str) -> dict[str, str]:
    """By the name of each dialect."""
    tokens = READER.parse(f"# {markdown_text(title)}\n\n{body}")
    return {
        type(dialect).__name__: _apart(part.text for part in _parts(dialect, iter(tokens)))
        for dialect in (BBCode(), Markdown())
    }
