"""Reads what is said of one monster, a phrase at a time: "HP 40", "Boss", "Bite 2d6 + 4"."""

import re
from difflib import get_close_matches

from rules.engine.actions.action import Action, Does
from rules.engine.errors import Refused
from rules.engine.formulas import parse
from rules.engine.monsters.facts import Fact, Facts, Kind, whole_number
from rules.engine.monsters.monster import Monster
from rules.engine.monsters.ratings import skill_named
from rules.engine.names import LONGEST_NAME, find, fold
from rules.engine.sheet import HIGHEST_SCORE
from rules.engine.systems import SYSTEMS

_NUMBER = r"[+−–-]?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?%?"
_LABEL_FIRST = re.compile(rf"(?P<label>\D+?) ?[:=]? ?(?P<value>{_NUMBER})(?:/\d+)?(?:\.? |\.?$)")
_NUMBER_FIRST = re.compile(rf"(?P<value>{_NUMBER}) ?(?P<label>\D+?)(?: (?=\d)|$)")
_DICE = re.compile(r"(?<![^\W\d])d\d", re.IGNORECASE)
_LONGEST_LABEL = 4
"""In words."""
_LISTS = (Kind.LIST, Kind.THINGS)
_REACTIONS = {"weak": "Weak to", "resist": "Resists", "immun": "Immune to", "absorb": "Absorbs"}
_REACTION = re.compile(
    rf"({'|'.join(_REACTIONS)})(?:s|e|ity|ness|ant|ance)?(?: to | against | ?: ?| )(\D+)",
    re.IGNORECASE,
)


def split(text: str) -> list[str]:
    """At commas and the like, but for those of 1,200 and min(STR, 9)."""
    return re.split(r"(?:[;|·]|(?<!\d),|,(?!\d{3}(?!\d)))(?![^()]*\))", _unbracketed(text))


def _unbracketed(text: str) -> str:
    """As in "Club (2d8 + 4)" and "Goblin (HP 40, EVA 20)"."""
    text = re.sub(r"(?i)(?<=[a-z]) \(((?:\d+\*)?\d*d\d[^(),]*)\)(?=,|$)", r" \1", text)
    numbers = r"(?=[^()]*(?:[a-wyz] ?[:=]? ?\d|\d ?hp))"
    return re.sub(rf"(?i)(?:^| )\(({numbers}[^()]*)\)$", r", \1", text)


class Phrases:
    def __init__(self, facts: Facts) -> None:
        self.facts, self.book = facts, facts.book
        self.said: dict[str, str] = {}
        self.skills: dict[str, int] = {}
        self.actions: list[Action] = []
        self.open: Fact | None = None
        """The list, or the notes, that bare words carry on."""

    def monster(self) -> Monster:
        facts = {key: self.facts.by_key[key].clean(text) for key, text in self.said.items()}
        return Monster(name="", facts=facts, skills=self.skills, actions=tuple(self.actions))

    def after_name(self, text: str) -> tuple[str, str]:
        """Parts "Goblin HP 40", where no comma does."""
        for start in (0, *(gap.end() for gap in re.finditer(" ", text))):
            pair = _LABEL_FIRST.match(text, start) or _NUMBER_FIRST.match(text, start)
            if pair and self.is_label(pair["label"]):
                return text[:start], text[start:]
        return text, ""

    def read(self, text: str) -> None:
        if not text:
            return
        fact, rest = self.labelled(text)
        if self.open and self.open.kind is Kind.NOTES:
            self._say(self.open, text)
        elif fact:
            self._say(fact, rest)
        elif _DICE.search(text):
            self.actions.append(self.action(text))
        elif not (self._numbers(text) or self._word(text)):
            raise Refused(self._unknown(text))

    def read_skills(self, text: str) -> None:
        """A list that holds nothing else."""
        for part in filter(None, map(str.strip, split(text))):
            pairs = _pairs(part)
            if not pairs or not all(skill_named(self.book, label) for label, _ in pairs):
                raise Refused(self._unknown(part))
            for label, value in pairs:
                self._rate(label, value)

    def labelled(self, text: str) -> tuple[Fact | None, str]:
        """A fact that takes words, and those words."""
        gaps = list(re.finditer(r" ?[:=] ?| ", text))[:_LONGEST_LABEL]
        for gap in reversed(gaps):
            fact = self.facts.find(text[: gap.start()])
            if fact and fact.kind is not Kind.NUMBER:
                rest = text[gap.end() :]
                if fact.choices and not fact.choice(rest) and len(_pairs(text)) > 1:
                    break
                return fact, rest
        return None, text

    def _say(self, fact: Fact, text: str) -> None:
        goes_on = fact.kind in (*_LISTS, Kind.NOTES)
        before = self.said.get(fact.key) if goes_on else ""
        self.said[fact.key] = f"{before}, {text}" if before else text
        self.open = fact if goes_on else None

    def is_label(self, label: str) -> bool:
        return bool(self.facts.find(label) or skill_named(self.book, label.strip()))

    def _numbers(self, text: str) -> bool:
        pairs = _pairs(text.removesuffix(" each"))
        if not pairs or not all(self.is_label(label) for label, _ in pairs):
            return False
        if self.open and self.open.key == "carries" and re.fullmatch(r"[\d,]+ ?(g|gil)", text):
            return False
        for label, value in pairs:
            if fact := self.facts.find(label):
                if self.said.get(fact.key, value) != value:
                    raise Refused(f"{fact.name} is there twice. Give each kind a line of its own.")
                self._say(fact, value)
            else:
                self._rate(label, value)
        self.open = None
        return True

    def _rate(self, label: str, value: str) -> None:
        self.skills[skill_named(self.book, label)] = whole_number(value, 0, HIGHEST_SCORE, label)

    def _word(self, text: str) -> bool:
        """A type, an ability, the next thing of a list, or else a category."""
        by_key = self.facts.by_key
        if by_key["type"].choice(text) or (not by_key["type"].choices and fold(text) == "boss"):
            self._say(by_key["type"], text)
        elif abilities := self._abilities(text):
            self._say(by_key["abilities"], abilities)
            self.open = None
        elif self.open:
            self._say(self.open, text)
        elif re.search(r"\d", text) or self._lacks_number(text):
            return False
        elif " " in text or "category" in self.said:
            self._say(by_key["abilities"], text)
            self.open = None
        else:
            self._say(by_key["category"], text.capitalize())
        return True

    def _lacks_number(self, text: str) -> bool:
        """Not so a lone word that is only an alias, such as Spirit or Machine."""
        label, _, rest = text.partition(" ")
        fact = self.facts.find(label)
        named = find(self.book.skills, label) or (fact and fold(fact.name) == fold(label))
        return bool(named or (rest and self.is_label(label.rstrip(":="))))

    def _abilities(self, text: str) -> str:
        """As the book spells them. Empty if the words are neither a reaction nor in the book."""
        if (reaction := _REACTION.fullmatch(text)) is None:
            return self._ability(text)
        how, subjects = _REACTIONS[reaction[1].lower()], re.split(r" and | ?[/&] ?", reaction[2])
        said = (f"{how} {subject}" for subject in subjects)
        return ", ".join(self._ability(each) or each for each in said)

    def _ability(self, text: str) -> str:
        found = self.book.ability_names.find(text)
        return re.sub(r"\(.+\)", lambda _: found.pick, found.row.name) if found else ""

    def action(self, text: str) -> Action:
        """Its name is the fewest words that leave a formula."""
        if not _DICE.search(text):
            return Action(name=text)
        self.open, problem = None, None
        combat = SYSTEMS[self.book.system].combat
        check = next(iter(combat.attacks), "")
        if re.match(r"(?i)hp[ :=]+\d*d\d", text):
            raise Refused("HP cannot be rolled. Type a number, as in “HP 40”.")
        for gap in re.finditer(r"^| ?[:=] ?| ", text):
            name, formula = text[: gap.start()] or "Attack", text[gap.end() :]
            if re.search(r"[*×+÷(]", name) or formula.startswith(("+", "-", "−")):
                break
            try:
                if _DICE.search(formula) and len(name) <= LONGEST_NAME:
                    parse(formula).names_in(fact.name for fact in self.facts)
                    name = name[0].upper() + name[1:]
                    return Action(name=name, check=check, effect=Does.PHYSICAL, formula=formula)
            except Refused as refusal:
                problem = problem if problem and gap.start() > text.find(" ") else refusal
        advice = f"“{text[:40]}” should be like “Bite {combat.example}”. {problem or ''}"
        raise Refused(advice.strip())

    def _unknown(self, text: str) -> str:
        names = [fact.name for fact in self.facts if fact.kind is Kind.NUMBER]
        names += [row.name for row in self.book.skills.values() if not row.retired]
        known = {fold(name): name for name in names}
        unknown = [label for label, _ in _pairs(text) if not self.is_label(label)]
        if not unknown:
            return f"“{text[:40]}” should be a name and a number, as in “HP 40” or “Smell 60”."
        near = get_close_matches(fold(unknown[0]), known, n=1)
        hint = f"Did you mean {known[near[0]]}?" if near else "An attack has dice: “Bite 20 + d6”."
        return f"No statistic, skill or Sense is called “{unknown[0][:40]}”. {hint}"


def _pairs(text: str) -> list[tuple[str, str]]:
    """The labels and numbers of "HP 40 EVA 20" or "40 HP". Empty if it holds anything else."""
    pattern = _NUMBER_FIRST if text[:1].isdigit() else _LABEL_FIRST
    pairs, place = [], 0
    while found := pattern.match(text, place):
        pairs.append((found["label"].strip(), found["value"]))
        place = found.end()
    return pairs if place == len(text) else []
