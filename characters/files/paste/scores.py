"""Reads one labelled number: an attribute, a rating, HP or the like."""

import re
from dataclasses import dataclass, replace
from typing import Any

from characters.files.doubts import near
from characters.files.paste import words
from characters.files.paste.claims import Claim, Claims, Piece, Standing
from characters.files.paste.entries import Entry, is_remark, trimmed
from characters.files.paste.vocabulary import Section, Target, Vocabulary, qualified, split_marks
from rules.engine.names import LONGEST_NAME, fold

MOST_WORDS = 4
"""In a label that could be a name."""
_MAXIMUM = re.compile(r"(max(?:imum)?[.:]? ?)?(\d{1,9})( max)?", re.IGNORECASE)
_GAUGES = ("hp", "mp")
_OF_THE_BUILD = ("ratings", "attributes")
_COSTS = {"level", "gil", "mp"}
_NOT_THE_CHARACTERS = {
    "story": _COSTS,
    "powers": {*_COSTS, "hp", "numbers"},
    "items": {*_COSTS, "numbers"},
    "maximums": {"attributes", "level", *_GAUGES},
    "statistic": {"ratings"},
    "companion": {*_COSTS, "hp", "max_hp", "max_mp", "attributes", "ratings", "numbers"},
}
"""In each kind of section, the numbers that may be those of something else."""


@dataclass(frozen=True)
class Setting:
    """What stands around a number."""

    section: Section
    subject: str = ""
    """Words before it on its line that were not understood, as in "Cure, level 2"."""
    unread: str = ""
    """The same with a number, which casts no doubt on a skill: "Swrods 50, Axes 30"."""
    runs_on: bool = False
    """Whether it counts what follows it, as in "Riding 3 days" and "Level 2: Cure"."""
    among_skills: bool = False


class Scores:
    def __init__(self, vocabulary: Vocabulary, claims: Claims) -> None:
        self.vocabulary, self.claims, self.doubts = vocabulary, claims, claims.doubts
        self.headed: list[tuple[str, str]] = []
        """Each choice that only a heading makes, and its skill."""
        self.picked: set[str] = set()
        """The names that are answers to questions."""

    def read(self, entry: Entry, piece: Piece, setting: Setting) -> Claim | None:
        label, marks = split_marks(entry.label.removeprefix("and ") or "Gil" * entry.gil)
        entry = replace(entry, label=label, asides=[*entry.asides, *marks])
        if not label or len(label) > 1000 or fold(label) in words.PERSONAL:
            return None
        named = self._named(entry, setting.section)
        if named is None and (ending := self._ending(label)):
            named = self._named(replace(entry, label=ending), Section())
            setting = replace(setting, subject=label)
        elif named is None and not (setting.runs_on or setting.subject or entry.gil):
            named = self._near_miss(entry, piece, setting)
        if named is None or (entry.gil and named[0].key != "gil"):
            return None
        target, entry = named
        if target.key not in _OF_THE_BUILD:
            setting = replace(setting, subject=setting.subject or setting.unread)
        standing, likely = self._standing(target, entry, setting)
        if target.key == "numbers" and not standing:
            return None
        piece.left = False
        value, also = self._numbers(target, entry, piece)
        if value is None:
            piece.left = True
            return None
        if target.key == "ratings":
            also |= self._choices(target, entry, setting.section.kind)
        if setting.subject and not standing:
            piece.left = True
            piece.after = "" if setting.subject == label else setting.subject
        claim = Claim(target, value, piece, standing, likely, also)
        self.claims.make(claim)
        return claim

    def _named(self, entry: Entry, section: Section) -> tuple[Target, Entry] | None:
        """The target, and the entry with any part of its label that is not the target's aside."""
        label, vocabulary = entry.label, self.vocabulary
        for family in section.families:
            if fold(label) in map(fold, family.samples):
                return Target("ratings", f"{family.name} ({label})"), entry
        if target := vocabulary.target(label):
            target = self._in_family(target, entry, section)
            if fold(label) in vocabulary.renamed:
                self.doubts.remarks.append(f"{label} is called {target.name} in these rules.")
            skill = vocabulary.skills.get(fold(target.name)) if target.key == "ratings" else None
            said = [aside for aside in entry.asides if aside[:1].isalpha() and not is_remark(aside)]
            if skill and skill.takes_specialisation and len(said) == 1:
                asides = [aside for aside in entry.asides if aside not in said]
                return Target("ratings", f"{skill.name} ({said[0]})"), replace(entry, asides=asides)
            return target, entry
        head, tail = qualified(label)
        target = vocabulary.target(head) if tail else None
        if target and target == vocabulary.target(tail):
            return target, entry
        if target and target.key == "ratings":
            return target, replace(entry, asides=[*entry.asides, tail])
        return None

    def _in_family(self, target: Target, entry: Entry, section: Section) -> Target:
        """Asks whether the "Alchemy 20" of a list of Lore is the skill or a kind of Lore."""
        plain = target.key == "ratings" and fold(target.name) in self.vocabulary.skills
        if not plain or len(section.families) != 1:
            return target
        own = f"{section.families[0].name} ({entry.label})"
        answer = self.doubts.ask(f"What is “{entry.words}”?", [own], "", target.name)
        return Target("ratings", answer or target.name)

    def _ending(self, label: str) -> str:
        """The name that ends the words of a sentence, as in "she has Swords"."""
        parts = label.split()[-MOST_WORDS - 2 :]
        for start in range(1, len(parts)):
            before, name = parts[start - 1], " ".join(parts[start:])
            apart = before.islower() or before.endswith(":") or not trimmed(before)
            if apart and self.vocabulary.target(name):
                return name
        return ""

    def _near_miss(
        self, entry: Entry, piece: Piece, setting: Setting
    ) -> tuple[Target, Entry] | None:
        label, section = entry.label, setting.section
        short = len(label) <= LONGEST_NAME and len(label.partition("(")[0].split()) <= MOST_WORDS
        if not short or section.kind in _NOT_THE_CHARACTERS.keys() - {"story"}:
            return None
        options = self.vocabulary.near_misses(label) if self.doubts.may_search() else []
        own = [f"{family.name} ({label})" for family in section.families]
        known = [*self.vocabulary.skills, *(s for f in section.families for s in f.samples)]
        if len(own) == 1 and not near(label, known, slips_only=True):
            return Target("ratings", own[0]), entry
        answer = self.doubts.ask(f"What is “{entry.words}”?", list(dict.fromkeys(own + options)))
        self.picked.add(answer)
        if target := self.vocabulary.target(answer):
            return target, entry
        if setting.among_skills or section.kind == "skills":
            self.claims.refuse(piece, f'{self.vocabulary.book.name} has no skill called "{label}".')
        return None

    def _standing(self, target: Target, entry: Entry, setting: Setting) -> tuple[Standing, bool]:
        """And whether it is likely to be the character's, if that is in doubt."""
        key, kind, labelled = target.key, setting.section.kind, ":" in entry.text
        if setting.runs_on or (entry.added and len(entry.values) == 1 and key != "numbers"):
            return Standing.DOUBTFUL, False
        # No spell has "MP 20/30", and no price is written "Gil: 25".
        own = (key in _GAUGES and entry.most is not None) or (
            key == "gil" and not entry.text.lstrip()[:1].isdecimal() and not setting.subject
        )
        if key in _NOT_THE_CHARACTERS.get(kind, ()) and (kind == "companion" or not own):
            return Standing.DOUBTFUL, (kind, key) == ("story", "level") and labelled
        if setting.subject:
            return Standing.DOUBTFUL, key in _OF_THE_BUILD and entry.label[0].isupper()
        other = fold(entry.label) in words.OTHER_NAMES or kind in _NOT_THE_CHARACTERS
        return Standing.IMPLIED if other else Standing.LABELLED, True

    def _numbers(
        self, target: Target, entry: Entry, piece: Piece
    ) -> tuple[int | None, dict[Target, Any]]:
        """The number that counts, and a gauge's maximum. A piece that says more is left."""
        most, asides = entry.most, entry.asides
        if target.key in _GAUGES and most is None and (most := self._maximum(entry, piece)):
            asides = asides[1:]
        values = list(dict.fromkeys(entry.values))
        if target.key == "attributes":
            rating = self.vocabulary.attribute_rating(target.name, values[0])
            values = values[:1] + [value for value in values[1:] if value != rating]
            asides = [a for a in asides if not re.fullmatch(rf"(?i)(rating:? )?{rating}%?", a)]
        piece.left = not all(map(is_remark, asides))
        if target.key == "ratings" and len(entry.percentages) == 1 and not entry.added:
            # A smaller number beside a percentage is what it cost.
            piece.left |= max(values) > entry.percentages[0]
            values = entry.percentages
        if target.key in _GAUGES:
            also = {} if most is None else {Target(f"max_{target.key}"): most}
            return self._one_of(values, target, entry, piece), also
        if most is not None and target.key == "ratings":
            values = list(dict.fromkeys([*values, most]))
        elif most is not None:
            # What follows the experience is the next level's, which the rules know.
            piece.left |= not words.EXPERIENCE.search(target.name)
        return self._one_of(values, target, entry, piece), {}

    def _one_of(self, values: list[int], target: Target, entry: Entry, piece: Piece) -> int | None:
        if len(entry.values) > 1 and entry.added:
            values = list(dict.fromkeys([entry.values[0], sum(entry.values)]))
        if len(values) == 1:
            return values[0]
        # A sheet can do without a skill, but not without a level or an attribute.
        usual = str(values[0]) if entry.added or target.key in ("attributes", "level") else ""
        options = [str(value) for value in values[:6]]
        answer = self.doubts.ask(f"Which number counts in {piece.quoted}?", options, usual)
        return int(answer) if answer else None

    def _maximum(self, entry: Entry, piece: Piece) -> int | None:
        """The 60 of "HP 45 (max 60)". Of "HP 45 (60)" it asks."""
        found = _MAXIMUM.fullmatch(entry.asides[0]) if entry.asides else None
        if found is None:
            return None
        now, most = entry.values[0], int(found[2])
        if found[1] or found[3] or most == now:
            return most
        text, both = f"Is {most} the maximum in {piece.quoted}?", f"{now}/{most}"
        answer = self.doubts.ask(text, [both], both if most > now else "", f"No: only {now} counts")
        return most if answer else None

    def _choices(self, target: Target, entry: Entry, kind: str) -> dict[Target, Any]:
        """That the skill is Tagged or the like, by a mark beside it or the list that it is in."""
        marks = [words.MARKS[fold(aside)] for aside in entry.asides if fold(aside) in words.MARKS]
        if kind in words.MARKS.values() and not marks:
            marks.append(kind)
            self.headed.append((kind, target.name))
        return {Target(mark, target.name): True for mark in marks if self.vocabulary.has(mark)}
