"""Finds the rulebook's spells and traits in a pasted sheet's lists of them."""

import re
from dataclasses import asdict

from characters.files.paste.claims import Claim, Claims, Piece
from characters.files.paste.entries import QUOTED, trimmed, unquoted
from characters.files.paste.passages import Passage
from characters.files.paste.phrases import Phrases
from characters.files.paste.vocabulary import POWERS, Target, Vocabulary, qualified
from rules.engine.names import fold, unaccented
from rules.engine.traits.held import AMBIDEXTROUS, is_points, picks_of

_PART = re.compile(rf"(?:{QUOTED}|\([^()]{{0,200}}\)|[^,;|·])++")
_SPELL_LEVEL = re.compile(r"(?:level|lvl?\.?) ?\d", re.IGNORECASE)
_POINTS = re.compile(r"(.*?),? ?[-+−–]?(\d{1,2})(?: ?(?:pts?|points?))?", re.IGNORECASE)


class Powers:
    def __init__(self, vocabulary: Vocabulary, claims: Claims, phrases: Phrases) -> None:
        self.vocabulary, self.claims, self.phrases = vocabulary, claims, phrases
        self.book = book = vocabulary.book
        self.spells = {fold(row.name): row for row in book.spells.values() if not row.retired}
        self.traits = {unaccented(row.name): row for row in book.traits.values()}
        self._above: list[Piece] = []
        """Those of the last line that named one."""

    def read(self, passage: Passage) -> list[Piece] | None:
        """None if it names none. A line that says anything more is also kept whole."""
        text, listing = passage.text, passage.section == POWERS
        head, colon, tail = text.partition(":")
        if colon and (self.vocabulary.section(head) == POWERS or _SPELL_LEVEL.fullmatch(head)):
            text, listing = tail, listing or not _SPELL_LEVEL.fullmatch(head)
        if not listing or passage.section.kind == "companion":
            return None
        parts = [part.strip(" .").removeprefix("and ") for part in _PART.findall(text)]
        found = [(part, self._spell(part) or self._trait(part)) for part in parts if part]
        if not any(piece for _, piece in found):
            # A line such as "Target: Single" makes no sense in the notes without its spell.
            for piece in self._above if colon else ():
                piece.left = True
            self._above = []
            return None
        pieces = []
        for part, named in found:
            pieces += [named] if named else self.phrases.read(part, POWERS)
        if any(piece.left for piece in pieces):
            for piece in pieces:
                piece.left = True
        self._above = pieces
        return pieces

    def _spell(self, text: str) -> Piece | None:
        name, said = (text, "") if fold(text) in self.spells else qualified(text)
        if not (spell := self.spells.get(fold(name))):
            return None
        piece = Piece(text, left=fold(said) not in ("", f"{spell.mp} mp"))
        self.claims.add("actions", asdict(spell.action), piece)
        return piece

    def _trait(self, text: str) -> Piece | None:
        name, left = unquoted(text), False
        if name is None:
            head, said = qualified(text)
            if not said and (priced := _POINTS.fullmatch(text)):
                head, said = priced[1], priced[2]
            trait = self.traits.get(unaccented(trimmed(head)))
            # By its name alone, that one is read as the sheet's own flag.
            if trait is None or trait.key == AMBIDEXTROUS:
                return None
            picks, priced = picks_of(self.book, trait), _POINTS.fullmatch(said)
            words = priced[1] if priced else said
            points = (p for p in picks if priced and is_points(p) and p.lstrip("-+−") == priced[2])
            pick = next(points, words if picks else "")
            name, left = f"{trait.name} ({pick})" if pick else trait.name, words not in ("", pick)
        piece = Piece(text, left)
        self.claims.make(Claim(Target("traits", name), True, piece))
        return piece
