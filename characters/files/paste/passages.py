"""Follows a pasted sheet's headings, and cuts each line into passages under their labels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from characters.files.paste import words
from characters.files.paste.claims import Claims, Piece
from characters.files.paste.entries import QUOTED, entries_of, is_remark, trimmed
from characters.files.paste.lines import Line
from characters.files.paste.vocabulary import UNKNOWN, Section, Vocabulary, qualified
from rules.engine.names import LONGEST_NAME, fold

_OF_SKILLS = ("tagged", "secondary", "taught", "taught_at", "growth", "awards", "carried")
_OF_ANYTHING = {
    "items": "An item",
    "statuses": "A status",
    "numbers": "A number",
    "notes": "A note",
}
"""The lists that take any words at all, and what a line of each is."""
_LABELS = [*words.FIELDS, *words.OTHER_NAMES, *words.LISTS, *words.AMOUNTS, *words.ATTRIBUTES]
_LABELS += [*words.PERSONAL, "skills", "tagged skills", "secondary skills", "support skills"]
_LABELS += ["tagged lore", "tagged lore skills", "lore tags", "skill affinity", "skill aptitude"]
_OF_WORDS = {*words.FIELDS, *words.PERSONAL}
_OF_WORDS |= {word for word, key in words.OTHER_NAMES.items() if key in words.FIELDS.values()}
"""The labels whose value is a word, which the next label may follow with only a space between."""
_COLON = r"(?: ?[:=|]| [-–—] | ?\.{3,})"
_LABEL = re.compile(
    rf"{QUOTED}|\([^()]{{0,200}}\)"
    rf"|\b({'|'.join(map(re.escape, sorted(_LABELS, key=len, reverse=True)))})\b{_COLON}",
    re.IGNORECASE,
)
_OPENING = re.compile(rf"([^\W\d][^:=|\d]{{0,60}}?)(?P<nth> \d)?{_COLON}(?![ +−-]*\d)")
_ONE_NUMBER = re.compile(r"[^:]+: [-−]?\d[\d,]*")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


@dataclass(frozen=True)
class Passage:
    text: str
    section: Section
    label: str = ""
    """The words that stood before its colon, if they decide how it is read."""


class Outline:
    """Where in the sheet the reader is."""

    def __init__(self, vocabulary: Vocabulary, claims: Claims) -> None:
        self.vocabulary, self.claims = vocabulary, claims
        self.section, self._begun = Section(), False

    def open(self, section: Section) -> None:
        self.section, self._begun = section, False

    def blank(self) -> None:
        """A blank line ends a list, once the list has anything in it. Notes run on."""
        if self._begun and self.section.kind != "notes":
            self.open(Section())

    def begin(self) -> None:
        self._begun = True

    def heading(self, line: Line) -> Piece | None:
        """Opens the section that the line heads, if it is a heading."""
        text = trimmed(re.sub(r"^\[([^\[\]]+)\]$", r"\1", line.text))
        if self.section.kind == "items" and fold(text) in words.SLOTS:
            return Piece(line.text, left=False)
        section = None if ":" in text or " - " in text else self.vocabulary.section(text)
        if section is None or any(entry.values for entry in entries_of(text)):
            return None
        if self._belongs_to_list(line, section):
            return None
        self.open(section)
        says_more = not all(map(is_remark, _BRACKETS.findall(text)))
        return Piece(line.text, section.is_aside or says_more)

    def _belongs_to_list(self, line: Line, section: Section) -> bool:
        """Whether words that could be a heading are one more line of the list above them."""
        text, kind = trimmed(line.text), self.section.kind
        if kind == "notes":
            return section.is_aside
        if line.heading or fold(text).endswith("skills"):
            return False
        if kind == "items":
            # "Magic Armor" is a thing to carry, and "Magic" is not.
            return section.kind in ("powers", "statistic") and " " in text
        choice = self.vocabulary.skill(text) or fold(text) in self.vocabulary.categories
        return kind in ("affinities", "tagged", "secondary") and bool(choice)

    def passages(self, line: Line) -> list[Passage]:
        if self._ends_list(line):
            self.open(Section())
        if self.section.kind == "notes":
            return [Passage(line.text, self.section)]
        # A status or a number may have any name, even that of another list.
        named = self.section.kind in ("statuses", "numbers") and _ONE_NUMBER.fullmatch(line.text)
        passages = [Passage(line.text, self.section)] if named else list(self._split(line.text))
        self.begin()
        if fold(trimmed(line.text)) in words.NOTHING and self.section.kind != "items":
            self.open(Section())
        return passages

    def after_title(self) -> None:
        """A few words that were not understood may name a spell, whose numbers follow."""
        if self.claims.made and self.section.kind in ("", "skills") and not self.section.families:
            self.section = UNKNOWN

    def _ends_list(self, line: Line) -> bool:
        """Whether a line that is no known heading has no place in the list above it."""
        kind, bare = self.section.kind, trimmed(_BRACKETS.sub("", line.text))
        if kind != "notes" and line.heading and not re.search(r"\d", line.text):
            return not self.section.is_aside and not self.vocabulary.skill(bare)
        if kind in _OF_ANYTHING:
            return self._is_stat(line.text)
        if not (kind in _OF_SKILLS or self.section.families):
            return False
        listed = re.search(r"[\d,;|&:]| and ", bare) or fold(bare) in words.NOTHING
        if listed or self.vocabulary.skill(bare):
            return False
        searchable = len(bare) <= LONGEST_NAME and self.claims.doubts.may_search()
        return not (searchable and self.vocabulary.near_misses(bare))

    def _is_stat(self, text: str) -> bool:
        """Asks about a line such as "Swords 50" in a list that would take anything."""
        kind, entries = self.section.kind, entries_of(text)
        target = self.vocabulary.opens_with(entries)
        if kind == "notes" and self._opens_stat_block(next(self._split(text))):
            target = None
        elif target is None or (entries[1:] and entries[1].joined and not entries[1].values):
            return False
        elif kind == "items" and target.key != "ratings":
            # "800 G" and "Level 4" may be the last item's, and "Gil: 25" is one of its lines.
            return target.key not in ("gil", "numbers") and (target.key != "level" or ":" in text)
        elif kind != "notes" and (
            target.key == "numbers" or fold(entries[0].label) in words.OTHER_NAMES
        ):
            return False
        reading = "A skill" if target and target.key == "ratings" else "Part of the stat block"
        usual = "" if target and self.claims.has(target) else reading
        question = f"“{text[:LONGEST_NAME]}” follows the {kind}. What is it?"
        return bool(self.claims.doubts.ask(question, [reading], usual, _OF_ANYTHING[kind]))

    def _opens_stat_block(self, passage: Passage) -> bool:
        kind = passage.section.kind
        listed = kind in words.LISTS.values() and kind != "notes"
        return bool(passage.label) and (listed or bool(self.vocabulary.field(passage.label)))

    def _split(self, text: str) -> Iterator[Passage]:
        """Cuts "Race: Human Job: Thief" in two, and finds no label in "Pet name: Boco"."""
        passage, start = self._opening(text)
        in_words = False
        for found in _LABEL.finditer(text, start):
            before = text[start : found.start()]
            if passage.label and passage.section.kind in ("notes", "items"):
                break
            if not found[1] or (before.rstrip()[-1:].isalpha() and not in_words):
                continue
            labelled = self._labelled(found[1])
            if labelled or passage.label or in_words:
                if passage.label or trimmed(before):
                    yield replace(passage, text=before.strip())
                passage = labelled or Passage("", self._aside())
                start = found.end() if labelled else found.start()
            in_words = fold(found[1]) in _OF_WORDS
        yield replace(passage, text=text[start:].strip())

    def _aside(self) -> Section:
        """A label takes its words out of a list, but not out of what is said of a spell."""
        return self.section if self.section.is_aside else Section()

    def _labelled(self, label: str) -> Passage | None:
        if self.vocabulary.field(label):
            return Passage("", self._aside(), label)
        section = self.vocabulary.section(label)
        if section is None or section.kind not in words.LISTS.values():
            return None
        return Passage("", section, label)

    def _opening(self, text: str) -> tuple[Passage, int]:
        """The list or the slot that a line's first words name, and where its text starts."""
        found = _OPENING.match(text)
        if found and self.section.kind not in ("statuses", "numbers"):
            label, rest = found[1], text[found.end() :]
            section = self.vocabulary.section(label)
            if fold(label) in words.SLOTS and self._is_thing(rest):
                return Passage("", Section("items"), label), found.end()
            if section and section.kind in words.LISTS.values() and not found["nth"]:
                return Passage("", section, label), found.end()
        return Passage("", self.section), 0

    def _is_thing(self, text: str) -> bool:
        """As "Iron Sword" is after "Weapon:", and "Swords 50" is not."""
        entries = entries_of(text)
        rated = bool(entries and entries[0].values)
        skill = bool(entries and self.vocabulary.skill(qualified(entries[0].label)[0]))
        if self.section.kind == "skills":
            return not (rated or skill)
        return self.section.kind == "items" or not (rated and skill)
