"""Reads items as people list them."""

import re
from typing import Any

from characters.files.paste import words
from characters.files.paste.claims import Piece
from characters.files.paste.entries import entries_of, trimmed
from characters.files.paste.gear import as_gear
from characters.files.paste.phrases import is_prose
from characters.files.paste.vocabulary import Vocabulary
from rules.engine.names import fold, tidy
from rules.engine.sheet import LONGEST_NOTE

_BRACKETED = r"\(([^()]{0,300})\)|\[([^\[\]]{0,300})\]|\{([^{}]{0,300})\}"
_PIECE = re.compile(rf"(?:{_BRACKETED}|\d,\d|[^,;|])+")
_DESCRIBED = re.compile(rf"(?>{_BRACKETED}|.)+?(?: [-–—] |: )(?!x? ?\d{{1,4}}x?(?:$| [(\[])|$)")
_PRICE = re.compile(r"(?: [-–—@]|:| for)? (\d[\d,]{0,12} ?(?:g|gil)(?: each)?)$", re.IGNORECASE)
_COUNT = re.compile(r"[x×]? ?(\d{1,4}) ?[x×]?|(?:qty|quantity):? (\d{1,4})", re.IGNORECASE)
_MEASURES = r"(?:ft|feet|foot|m|meters?|metres?|yards?|lbs?|kg|days?|weeks?)\b"
_COUNTED = (
    re.compile(
        r"(?P<name>.+?)(?: [-–—]|:)?(?: [x×] ?| ?×| )(?P<quantity>\d{1,4})[x×]?", re.IGNORECASE
    ),
    re.compile(
        rf"[x×]?(?P<quantity>\d{{1,4}})(?: ?[x×])?(?: [-–—])? (?!{_MEASURES})(?P<name>.+)",
        re.IGNORECASE,
    ),
)
_NO_ITEMS = words.PERSONAL | words.PROPERTIES
_NUMBERED = re.compile(
    rf"(?:\+|\b(?:{'|'.join(words.RANKS)}|tier|mk|mark|no|vol)\.?)$", re.IGNORECASE
)
"""A number after one of these is part of the name."""


def listed_items(
    line: str, slot: str, vocabulary: Vocabulary
) -> list[tuple[dict[str, Any] | None, Piece]]:
    """Each item of `Potion x3, Rope`, or None, and the words that it came from."""
    texts = [each[0].strip() for each in _PIECE.finditer(line.removesuffix("."))]
    if line.endswith((".", "!", "?")) and not _DESCRIBED.match(line) and any(map(is_prose, texts)):
        return [(None, Piece(line))]
    found: list[tuple[str, list[str]]] = []
    in_description = False
    for text in filter(None, texts):
        if found and ((in_description and text[0].islower()) or _is_detail(text, vocabulary)):
            found[-1][1].append(text)
            continue
        described = _DESCRIBED.match(text)
        in_description = described is not None
        found.append((described[0], [text[described.end() :]]) if described else (text, []))
    return [_item(text, details, slot, vocabulary) for text, details in found]


def _is_detail(text: str, vocabulary: Vocabulary) -> bool:
    """Whether it describes the item before it, as "Level 4", "800 G" and "+2 STR" do."""
    entries = entries_of(text)
    target = vocabulary.opens_with(entries) if len(entries) == 1 else None
    stat = target is not None and (target.key != "ratings" or "+" in text)
    bonus = text.startswith(("+", "-")) and vocabulary.target(text.partition(" ")[2]) is not None
    return stat or bonus or bool(_COUNT.fullmatch(text))


def _item(
    text: str, details: list[str], slot: str, vocabulary: Vocabulary
) -> tuple[dict[str, Any] | None, Piece]:
    piece = Piece(f"{text}{', '.join(details if text.endswith(' ') else ['', *details])}", False)
    notes = ["".join(found) for found in re.findall(_BRACKETED, text)] + details
    name = tidy(re.sub(_BRACKETED, " ", text)).strip(" .:-–—|_")
    if not name and notes:
        name = notes.pop(0)
    if not trimmed(name) or fold(name) in words.NOTHING:
        piece.left = bool(notes)
        return None, piece
    if len(name) > 1000 or (":" in text and fold(name.partition(":")[0]) in _NO_ITEMS):
        return None, Piece(piece.words)
    if price := _PRICE.search(name):
        name, notes = name[: price.start()], [price[1], *notes]
    item: dict[str, Any] = {"name": name}
    counted = next(filter(None, (form.fullmatch(name) for form in _COUNTED)), None)
    if counted and not _NUMBERED.search(counted["name"]):
        item = counted.groupdict()
    elif counts := [note for note in notes if _COUNT.fullmatch(note)]:
        item["quantity"] = re.sub(r"\D", "", counts[0])
        notes.remove(counts[0])
    item, notes = as_gear(item, slot, notes, vocabulary)
    note = ", ".join(filter(None, map(str.strip, notes)))
    piece.left = len(note) > LONGEST_NOTE
    return item | {"note": "" if piece.left else note}, piece
