"""Reads a pasted sheet: its lines make claims, and whatever no claim used is left for the notes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby

from characters.files.doubts import Doubts
from characters.files.format import CharacterFile
from characters.files.paste import copied, words
from characters.files.paste.checking import check_free_skills, check_gauges, check_headings
from characters.files.paste.claims import Claim, Claims, Piece
from characters.files.paste.entries import entries_of, trimmed
from characters.files.paste.fields import system_called
from characters.files.paste.items import listed_items
from characters.files.paste.lines import Line, read_lines
from characters.files.paste.passages import Outline, Passage
from characters.files.paste.phrases import MOST_TO_READ, TOO_MUCH, Phrases, is_prose
from characters.files.paste.powers import Powers
from characters.files.paste.tables import without_tables
from characters.files.paste.vocabulary import POWERS, Section, Target, Vocabulary
from rules.engine.errors import Refused
from rules.engine.names import LONGEST_NAME, fold
from rules.engine.rulebook import Rulebook

_INTRODUCED = re.compile(
    r"(?:^|[.!?] )([A-Z][\w’' -]{1,60}?) has (?:these|the following) (?:stats|attributes|skills)"
)
_TITLE = re.compile(r"[^\W\d_a-z][^\d:|]*(?<![.!?])")
_AFTER_TITLE = re.compile(r", | [-–—|] ")


@dataclass(frozen=True)
class Pasted:
    file: CharacterFile
    name: str
    """Empty if the text gives none."""
    missing: list[str]
    """The attributes that it lacks, which the file has as typed or at their lowest."""
    statistics: dict[str, int]
    """As a copied sheet worked them out."""


@dataclass
class _Read:
    line: Line
    pieces: list[Piece] = field(default_factory=list)

    @property
    def rest(self) -> list[str]:
        """A sentence is kept whole, and a list only in the parts that were not read."""
        left = [piece.words for piece in self.pieces if piece.left]
        if left and (len(left) == len(self.pieces) or any(map(_is_clause, left))):
            return [self.line.source, *self.line.links]
        runs = groupby(self.pieces, key=lambda piece: piece.left)
        return [*(self._span(list(run)) for is_left, run in runs if is_left), *self.line.links]

    def _span(self, pieces: list[Piece]) -> str:
        """The line from the first of these neighbours to the last."""
        text, start, end = self.line.text, self.line.text.find(pieces[0].words), 0
        for piece in pieces:
            end = text.find(piece.words, max(start, end))
            if min(start, end) < 0:
                return ", ".join(piece.words for piece in pieces)
            end += len(piece.words)
        return text[start:end]


def _is_clause(text: str) -> bool:
    return is_prose(text) or (text.islower() and not re.search(r"\d", text))


def system_of(text: str) -> str:
    """The system that the text says it is for, if it does."""
    for line in read_lines(text)[0]:
        head, _, value = line.text.partition(":")
        if words.FIELDS.get(fold(head)) == "system" and not line.struck:
            return system_called(value)
    return ""


def read_paste(text: str, book: Rulebook, doubts: Doubts, typed: Mapping[str, int]) -> Pasted:
    """`typed` are attributes to use where the text gives none."""
    lines, notes = read_lines(text)
    reader = _Reader(book, doubts, notes)
    for line in without_tables(lines, reader.vocabulary):
        reader.read(line)
    return reader.finish(typed)


def _is_title(text: str) -> bool:
    short = len(text) <= LONGEST_NAME and len(text.split()) <= 5
    return short and bool(_TITLE.fullmatch(text)) and not is_prose(text)


class _Reader:
    def __init__(self, book: Rulebook, doubts: Doubts, notes: str) -> None:
        self.doubts, self.vocabulary = doubts, Vocabulary(book)
        self.claims = Claims(book.system, doubts)
        self.outline = Outline(self.vocabulary, self.claims)
        self.phrases = Phrases(self.vocabulary, self.claims, self.outline)
        self.powers = Powers(self.vocabulary, self.claims, self.phrases)
        self.power_lists: list[list[Piece]] = []
        """Each list of spells or traits, with its heading first."""
        self.statistics: dict[str, int] = {}
        self.notes = [notes] if notes else []
        self.lines: list[_Read] = []
        self.title: Piece | None = None
        """The words above the sheet that may be its name."""
        self.length = 0

    def read(self, line: Line) -> None:
        pieces = self._copied(line) or self._pieces(line)
        self.lines.append(_Read(line, pieces))
        if self.power_lists and self.outline.section == POWERS:
            self.power_lists[-1] += pieces

    def _copied(self, line: Line) -> list[Piece]:
        """Reads a line that has one of a copied sheet's exact forms."""
        text, kind, piece = line.text, self.outline.section.kind, Piece(line.text, left=False)
        if line.struck:
            return []
        if kind == "items" and (item := copied.copied_item(text)):
            self.claims.add("items", item, piece)
        elif kind == "powers" and (action := copied.copied_action(text)):
            self.claims.add("actions", action, piece)
        elif not kind and (dice := copied.copied_numbers(copied.DICE, text)):
            faces = {copied.die_key(name): face for name, face in dice.items()}
            self.claims.make(Claim(Target("level_dice"), faces, piece))
        elif not kind and (statistics := copied.copied_numbers(copied.STATISTICS, text)):
            self.statistics |= statistics
        else:
            return []
        self.outline.begin()
        return [piece]

    def _pieces(self, line: Line) -> list[Piece]:
        text, kind = line.text, self.outline.section.kind
        self.length += len(text)
        if self.length > MOST_TO_READ:
            raise Refused(TOO_MUCH)
        if line.struck:
            self.doubts.miss(f"“{text[:100]}” is struck out.", f"Struck out: {text}")
            return []
        if not text and kind != "notes":
            self.outline.blank()
            return []
        if heading := self.outline.heading(line):
            if self.outline.section == POWERS:
                self.power_lists.append([])
            return [heading]
        pieces = [piece for each in self.outline.passages(line) for piece in self._passage(each)]
        if pieces and all(piece.left for piece in pieces) and _is_title(trimmed(text)):
            self.outline.after_title()
        return pieces

    def _passage(self, passage: Passage) -> list[Piece]:
        text, section = passage.text, passage.section
        if self.vocabulary.field(passage.label):
            piece, rest = self.phrases.fields.labelled(passage)
            return [piece, *self.phrases.read(rest, section)]
        if section.kind == "notes":
            self.notes.append(text)
            return []
        if (pieces := self.powers.read(passage)) is not None:
            return pieces
        if section.kind == "items" and (pieces := self._items(passage)) is not None:
            return pieces
        if not (self.title or self.claims.made or section.kind):
            return self._first(text, section)
        return self.phrases.read(text, section)

    def _first(self, text: str, section: Section) -> list[Piece]:
        """Above everything else, "Kessa Vane" or "Kessa Vane, Level 3 Thief" may be the name."""
        title, *rest = _AFTER_TITLE.split(text, maxsplit=1)
        title = trimmed(title)
        known = self.vocabulary.target(title) or self.vocabulary.section(title)
        if known or not _is_title(title) or self.phrases.fields.is_row(title) or is_prose(text):
            return self.phrases.read(text, section)
        self.title = Piece(title)
        return [self.title, *self.phrases.read("".join(rest), section)]

    def _items(self, passage: Passage) -> list[Piece] | None:
        """None for a line that gives a number instead, such as "Gil: 25" or an item's "Level 4"."""
        target = self.vocabulary.opens_with(entries_of(passage.text))
        if target and target.key != "ratings":
            return None
        slot, pieces = passage.label * (fold(passage.label) in words.SLOTS), []
        for item, piece in listed_items(passage.text, slot, self.vocabulary):
            if item:
                self.claims.add("items", item, piece)
            pieces.append(piece)
        # The last of "Rope, 500 gil" may be a price or a purse.
        if price := re.search(r", (\d[\d,]* ?(?:G|gil))\.?$", passage.text, re.IGNORECASE):
            self.phrases.read(price[1], passage.section)
        return pieces

    def finish(self, typed: Mapping[str, int]) -> Pasted:
        claims, doubts, system = self.claims, self.doubts, self.vocabulary.system
        claims.settle()
        data = claims.data
        if not (data.keys() - {"name"} or doubts.questions or doubts.unmatched):
            raise Refused(
                f"Nothing in that reads as a {self.vocabulary.book.name} sheet. "
                "It needs names with numbers, such as “STR 10”."
            )
        name = data.get("name") or self._likely_name()
        if self.title and fold(self.title.words) == fold(name):
            self.title.left = False
        for heading, *listed in self.power_lists:
            heading.left = not listed or any(piece.left for piece in listed)
        doubts.rest += self._rest()
        check_gauges(claims)
        check_free_skills(claims, self.vocabulary, self.phrases.scores.picked)
        if "level" not in data:
            doubts.remarks.append("No level was found, so it is taken as 1.")
        given = data.get("attributes", {})
        attributes = {
            s: given.get(s, typed.get(s, system.starting_score(self.vocabulary.book, s)))
            for s in system.attributes
        }
        file = claims.file(attributes=attributes | given, notes="\n".join(self.notes))
        check_headings(file, self.phrases.scores.headed, self.vocabulary.book, doubts)
        return Pasted(
            file, name, [short for short in attributes if short not in given], self.statistics
        )

    def _rest(self) -> list[str]:
        """With the blank lines that part one kept paragraph from the next."""
        rest: list[str] = []
        kept_last, gap = False, False
        for read in self.lines:
            if not read.line.source and not read.rest:
                gap = True
                continue
            whole = read.rest[:1] == [read.line.source]
            rest += [""] * (gap and kept_last and whole) + read.rest
            kept_last, gap = whole, False
        return rest

    def _likely_name(self) -> str:
        lines = (read.line.text for read in self.lines)
        introduced = next(filter(None, map(_INTRODUCED.search, lines)), None)
        name = introduced[1] if introduced else ""
        name = name or (self.title.words if self.title else "")
        if name:
            self.doubts.remarks.append(f"No line says “Name:”, so “{name}” is taken as the name.")
        return name
