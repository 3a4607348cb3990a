"""What a label or a heading means under one rulebook."""

import re
from dataclasses import dataclass

from characters.files.doubts import near
from characters.files.editions import other_names
from characters.files.matching import suggestions
from characters.files.paste import words
from characters.files.paste.entries import Entry, is_remark, trimmed, unquoted
from rules.engine.attributes import full_names
from rules.engine.levels.experience import XP
from rules.engine.names import ATTRIBUTE_NAMES, LONGEST_NAME, fold, specialisation_of
from rules.engine.rulebook import Rulebook, Skill
from rules.engine.sheet import Sheet
from rules.engine.statistics import bonus_names
from rules.engine.systems import SYSTEMS, foreign_fields

_RANK = re.compile(
    rf"(?i)[ :|-](?:{'|'.join(words.RANKS)}|skill|\| (?:{'|'.join(ATTRIBUTE_NAMES)}))$"
)
_QUALIFIED = re.compile(r"(.+?)\*?(?: ?\((.+)\)| ?\[(.+)\]|(?::| [-–—] ) ?(.+))")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_NAMING_A_SKILL = re.compile(r"(?:[A-Z][\w’'-]* ){1,3}")


@dataclass(frozen=True)
class Target:
    """A key of the character file and, in a mapping or a list, the entry."""

    key: str
    name: str = ""


@dataclass(frozen=True)
class Section:
    """What a heading says of the text under it."""

    kind: str = ""
    """A key of `words.LISTS` or `words.ASIDES`, "skills" or "statistic"."""
    families: tuple[Skill, ...] = ()
    """The skills whose specialisations it lists, as under "Languages"."""

    @property
    def is_aside(self) -> bool:
        """Whether its numbers may be those of something other than the character."""
        return self.kind in (*words.ASIDES.values(), "statistic")


STATISTIC = Section("statistic")
"""After "Accuracy:", the number beside a skill is not its rating."""
POWERS = Section("powers")
UNKNOWN = Section("story")
"""Under a title that may be a spell's."""


def qualified(label: str) -> tuple[str, str]:
    """Parts "Lore (Magic)", "Lore: Magic" and "Lore - Magic"."""
    found = _QUALIFIED.fullmatch(label) if len(label) <= 1000 else None
    return (found[1], found[found.lastindex or 0]) if found else (label, "")


def _unspaced(name: str) -> str:
    return re.sub("[ -]", "", fold(name))


class Vocabulary:
    def __init__(self, book: Rulebook) -> None:
        self.book, self.system = book, SYSTEMS[book.system]
        self.foreign = foreign_fields(book.system)
        self.attribute_names = full_names(book)
        self.attributes = {
            fold(word): short
            for short, name in self.attribute_names.items()
            for word in (short, name)
        }
        self.skills = {fold(skill.name): skill for skill in book.skills.values()}
        self.gear = {fold(w.name): w for w in book.wares.values() if w.slot and not w.retired}
        self.bonuses = bonus_names(book)
        self.renamed = other_names(book)
        self._unspaced = {_unspaced(name): skill for name, skill in self.skills.items()}
        self.families = [skill for skill in book.skills.values() if skill.takes_specialisation]
        self.categories = {
            fold(row.name) + ending: row.name
            for row in book.categories.values()
            for ending in ("", "s", " skills")
        }

    def has(self, key: str) -> bool:
        return key not in self.foreign

    def field(self, label: str) -> str:
        """The key of a label whose value is a word, such as "Job"."""
        key = words.FIELDS.get(fold(label)) or words.OTHER_NAMES.get(fold(label), "")
        return key if key in words.FIELDS.values() and self.has(key) else ""

    def section(self, heading: str) -> Section | None:
        """What a heading such as "Tagged Lore Skills" or "Racial maximums" opens."""
        text = fold(_BRACKETED.sub(lambda f: f" {f[1]} " * (fold(f[1]) in words.MARKS), heading))
        parts = re.findall(r"[^\W_]+", text)
        if not 0 < len(parts) <= 5 or re.search(r"[\d\"]|[.!?]$", text):
            return None
        families = tuple(
            skill
            for skill in self.families
            if re.search(rf"\b{re.escape(fold(skill.name))}s?\b", text)
        )
        plain = {*words.HEADING_WORDS, *self.categories}
        plain |= {word + s for f in families for word in fold(f.name).split() for s in ("", "s")}
        telling = [part for part in parts if part not in plain]
        if parts[-2:] == ["attribute", "ratings"]:
            return Section("maximums")
        if not telling:
            of_skills = families or text in self.categories or {"skill", "skills"} & set(parts)
            return Section("skills" if of_skills else "", families)
        kinds = {words.LISTS.get(part) for part in telling if part not in words.SLOTS}
        kind = words.LISTS.get(text) or words.LISTS.get(" ".join(telling))
        kind = kind or (kinds.pop() if len(kinds) == 1 else None)
        if kind == "secondary" and {"stats", "statistics", "attributes"} & set(parts):
            return Section()
        if kind:
            return Section(kind) if self.has(kind) else None
        if "skills" in (parts[0], parts[-1]) and len(parts) <= 3:
            return Section("skills")
        if telling[-1] in words.ASIDES and len(telling) <= 2:
            return Section(words.ASIDES[telling[-1]])
        return STATISTIC if words.STATISTIC.fullmatch(text) else None

    def target(self, label: str) -> Target | None:
        """What a label gives a number for, if it does so beyond doubt."""
        word = fold(label.replace(". ", " "))
        if word in words.POOLS:
            return Target("bonus_points", words.POOLS[word])
        if own := self._own(words.AMOUNTS.get(word) or self.attributes.get(word, "")):
            return own
        if name := self.skill(label) or self.skill(trimmed(_RANK.sub("", label))):
            return Target("ratings", name)
        if other := self._own(words.OTHER_NAMES.get(word, "")):
            return other
        if word in words.XP:
            return Target("numbers", XP)
        return Target("numbers", label) if self._is_statistic(label) else None

    def _own(self, key: str) -> Target | None:
        if key in self.attribute_names:
            return Target("attributes", key)
        return Target(key) if key in words.AMOUNTS.values() and self.has(key) else None

    def _is_statistic(self, label: str) -> bool:
        """As "M. Evasion" is, and "Accuracy (Swords)" and "Swords ACC"."""
        head, tail = qualified(label)
        skill, _, last = label.rpartition(" ")
        names = [head, tail * bool(self.skill(head)), last * bool(self.skill(skill))]
        return any(words.STATISTIC.fullmatch(name) for name in names)

    def skill(self, label: str) -> str:
        """The skill's name as the rulebook has it, with any specialisation that it takes."""
        if (quoted := unquoted(label)) is not None:
            return quoted
        if name := self.renamed.get(fold(label)):
            return name
        # The second is for a name that is parted as "Lock Picking" is.
        if skill := self.skills.get(fold(label)) or self._unspaced.get(_unspaced(label)):
            return skill.name
        head, tail = qualified(label)
        for family in self.families:
            if tail and fold(head) == fold(family.name) and _RANK.search(label) is None:
                return f"{family.name} ({tail})"
            if specialisation := self._beside(family, label):
                return f"{family.name} ({specialisation})"
        return ""

    def _beside(self, family: Skill, label: str) -> str:
        """The specialisation of "Lore Monsters" or "Monster Lore"."""
        word, name = fold(label), fold(family.name)
        for sample in family.samples:
            forms = [f"{name} {fold(sample)}", f"{fold(sample)} {name}"]
            forms += [f"{fold(sample).removesuffix('s')} {name}"]
            # Languages go by their own names: "Common Tongue 50".
            if word in forms or (family.free_rating and word == fold(sample)):
                return sample
        if family.free_rating and word in self.system.free_specialisation_names:
            return specialisation_of(family.free_ref)
        before = label[: -len(name)]
        named = word.endswith(name) and _NAMING_A_SKILL.fullmatch(before)
        return before.strip() if named and fold(before) not in words.RESERVED else ""

    def opens_with(self, entries: list[Entry]) -> Target | None:
        """What a line gives a number for, if it starts as a line of a stat block does."""
        if not entries or not entries[0].values:
            return None
        label = split_marks(entries[0].label)[0] or "gil" * entries[0].gil
        head, _, tail = label.partition(":")
        section = self.section(head) if tail else None
        label = trimmed(tail) if section and not section.families else label
        return self.target(label) if len(label) <= 1000 and unquoted(label) is None else None

    def attribute_rating(self, short: str, score: int) -> int | None:
        """What a check of that attribute rolls against, which sheets write beside the score."""
        sheet = Sheet(attributes=dict.fromkeys(self.attribute_names, score))
        for ref in self.system.attribute_checks(self.book):
            if self.system.skill(self.book, ref).attribute == short:
                return self.system.rating(self.book, sheet, ref).value
        return None

    def near_misses(self, label: str) -> list[str]:
        attributes = self.attribute_names.values()
        label = label[:LONGEST_NAME]
        return near(label, [*attributes, "Level"]) + suggestions(self.book.skills, label)


def split_marks(label: str) -> tuple[str, list[str]]:
    """Takes "(STR)" and "(Tagged)" off a label."""
    if unquoted(label) is not None:
        return label, []
    marks = [found[1] for found in _BRACKETED.finditer(label) if is_remark(found[1])]
    bare = _BRACKETED.sub(lambda found: "" if is_remark(found[1]) else found[0], label)
    return trimmed(" ".join(bare.split())) or trimmed(label.strip("()[]")), marks
