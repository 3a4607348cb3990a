"""Reads a passage phrase by phrase, each in the light of those before it."""

import re
from dataclasses import replace

from characters.files.paste import words
from characters.files.paste.claims import NAME_LISTS, Claims, Piece, Standing
from characters.files.paste.entries import Entry, entries_of, trimmed
from characters.files.paste.fields import Fields
from characters.files.paste.passages import Outline
from characters.files.paste.scores import Scores, Setting
from characters.files.paste.vocabulary import Section, Target, Vocabulary, qualified, split_marks
from rules.engine.errors import Refused
from rules.engine.names import LONGEST_NAME, fold

MOST_PHRASES = 2000
MOST_TO_READ = 60_000
"""Characters, not counting the items and notes of a copied sheet."""
TOO_MUCH = (
    f"That is over {MOST_TO_READ:,} characters or {MOST_PHRASES:,} phrases. "
    "Paste only the sheet itself."
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


def is_prose(text: str) -> bool:
    """Whether it is part of a sentence rather than a name."""
    parts = _BRACKETS.sub("", text).split()
    return len(parts) > 3 and sum(part.islower() for part in parts) > 2


class Phrases:
    def __init__(self, vocabulary: Vocabulary, claims: Claims, outline: Outline) -> None:
        self.vocabulary, self.outline = vocabulary, outline
        self.fields, self.scores = Fields(vocabulary, claims), Scores(vocabulary, claims)
        self._count, self._among_skills = 0, False

    def read(self, text: str, section: Section) -> list[Piece]:
        entries = entries_of(text, signed=section.kind in ("awards", "carried", "numbers"))
        self._count += len(entries)
        if self._count > MOST_PHRASES:
            raise Refused(TOO_MUCH)
        if entries and entries[0].values and not entries[0].label and not entries[0].gil:
            # In "10 STR 5 MAG" each number belongs to the word after it.
            return [Piece(text)]
        entries, pieces, subject, unread = self._joined(entries), list[Piece](), "", ""
        # A line of a wrapped sentence can start with any word.
        if text[:1].islower() and any(not entry.values for entry in entries[1:]):
            subject = "…"
        for written, after in zip(entries, [*entries[1:], None], strict=False):
            piece = Piece(written.words)
            pieces.append(piece)
            prose = section.kind in NAME_LISTS and is_prose(qualified(written.label)[0])
            if not (prose or subject) and self.fields.listed(section.kind, written, piece):
                # What follows a name and its description is more of the description.
                subject = written.words * (piece.left and is_prose(written.label))
                continue
            entry, section = self._after_heading(written, section)
            doubted = subject or section.kind in ("powers", "companion", "story")
            if self.fields.implied(
                entry, piece, Standing.DOUBTFUL if doubted else Standing.IMPLIED
            ):
                continue
            setting = Setting(section, subject, unread, self._runs_on(after), self._among_skills)
            claim = self.scores.read(entry, piece, setting) if entry.values else None
            if claim and claim.standing:
                self._among_skills = claim.target.key == "ratings"
                section = self._after_stat(claim.target, section)
            elif fold(entry.label.partition(":")[0]) in words.PERSONAL:
                continue
            elif claim or not entry.values or entry.gil or is_prose(entry.label):
                subject = subject or entry.words
            else:
                unread = entry.words
        return pieces

    def _after_stat(self, target: Target, section: Section) -> Section:
        """A number of the character's own ends an aside, and a plain skill a list of Lore."""
        strays = section.families and fold(target.name) in self.vocabulary.skills
        if self.outline.section.is_aside or (strays and section == self.outline.section):
            self.outline.open(Section())
        return Section() if strays else section

    def _after_heading(self, entry: Entry, section: Section) -> tuple[Entry, Section]:
        """The "Lore:" of "Lore: Monsters 30, Magic 20" holds for the rest of its line."""
        head, colon, tail = entry.label[-2 * LONGEST_NAME :].rpartition(":")
        opened = self.vocabulary.section(head) if colon and entry.values else None
        if opened is None or opened.kind in words.LISTS.values() or fold(tail) in words.RANKS:
            return entry, section
        label = trimmed(tail)
        if len(opened.families) == 1 and self.vocabulary.skill(entry.label):
            label = entry.label
        elif not opened.families and section.kind in words.MARKS.values():
            opened = section
        return replace(entry, label=label), opened

    def _runs_on(self, after: Entry | None) -> bool:
        if after is None or not after.joined or not re.match(r" ?[a-z]|:", after.text):
            return False
        label = split_marks(after.label)[0].removeprefix("and ")
        return after.text.startswith(":") or not (
            self.vocabulary.target(label) if after.values else self.fields.is_row(label)
        )

    def _joined(self, entries: list[Entry]) -> list[Entry]:
        """Makes one entry of "Athletics 47% Tagged", and of "Swim, level 3"."""
        kept: list[Entry] = []
        for entry in entries:
            last, word = kept[-1] if kept else Entry(), fold(entry.label)
            if last.values and not entry.values and word in words.MARKS:
                last.asides.append(entry.label)
            elif word in words.RANKS and not last.values and self.vocabulary.skill(last.label):
                kept[-1] = replace(entry, label=last.label, text=f"{last.text},{entry.text}")
            else:
                kept.append(entry)
        return kept
