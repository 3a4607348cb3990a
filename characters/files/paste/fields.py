"""Reads the parts of a pasted sheet that are words: `Job: Thief`, `Tagged: Heal, Stealth`."""

import re

from characters.files.editions import require_system
from characters.files.matching import look_up
from characters.files.paste import words
from characters.files.paste.claims import NAME_LISTS, Claim, Claims, Piece, Standing
from characters.files.paste.entries import QUOTED, Entry, trimmed, unquoted
from characters.files.paste.passages import Passage
from characters.files.paste.vocabulary import Target, Vocabulary, qualified, split_marks
from rules.engine.names import LONGEST_NAME, fold
from rules.engine.statuses.texts import read_status
from rules.engine.systems import SYSTEMS

_TIMER = r"[0-9]{1,2} (?:(?:round|turn|tick)s?(?: left)?|left)"

_VALUE = re.compile(rf"({QUOTED}(?= ?(?:[,;|·]|$))|[^,;|·]*)(.*)")
_NEXT_FACT = re.compile(
    r" (?:[A-Z]\w{0,20} (?=[a-z]))?[^\W\d]{1,20} ?:"
    r"| (?:[-–—] )?\(?(?i:level|lvl?\.?|aged?) ?\d"
)
_BRACKETS = re.compile(r"([^()]+) \(([^()]+)\)")
_LAST_STOP = re.compile(r"(?:(?<=[\w)]{3})\.| [-–—/])$")
_GENDER = re.compile(r"^(?:fe)?male ", re.IGNORECASE)
_YES_OR_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


def system_called(text: str) -> str:
    """A variant's name may mention the system that it varies, so the later one wins."""
    return next(
        (key for key in reversed(SYSTEMS) if re.search(SYSTEMS[key].known_as, fold(text))), ""
    )


class Fields:
    def __init__(self, vocabulary: Vocabulary, claims: Claims) -> None:
        self.vocabulary, self.claims, self.book = vocabulary, claims, vocabulary.book
        self.rows = {
            fold(row.name): (key, row.name)
            for key, rows in (("job", self.book.jobs), ("race", self.book.races))
            for row in rows.values()
        }

    def labelled(self, passage: Passage) -> tuple[Piece, str]:
        """Takes one value, and returns the rest of the text."""
        key = self.vocabulary.field(passage.label)
        found = _VALUE.match(passage.text.lstrip(" |*."))
        assert found is not None
        said, rest = unquoted(found[1]), found[2]
        if said is None:
            said, more = self._alone(key, _LAST_STOP.sub("", found[1].strip(" *")))
            said, rest = _LAST_STOP.sub("", said), more + rest
        piece = Piece(f"{passage.label}: {said}", left=False)
        head, tail = qualified(said)
        if key != "name" and fold(said) not in self.rows and tail and fold(head) in self.rows:
            said, piece.left = head, True
        value = self._value(key, said)
        if value is None:
            piece.left = bool(trimmed(said)) and not (key == "system" and system_called(said))
            return piece, rest
        standing = Standing.LABELLED if fold(passage.label) in words.FIELDS else Standing.IMPLIED
        kind = passage.section.kind
        if kind == "companion" or (kind, key) == ("powers", "name"):
            standing = Standing.DOUBTFUL
        self.claims.make(Claim(Target(key), value, piece, standing, bool(standing)))
        return piece, rest

    def _value(self, key: str, said: str) -> str | bool | None:
        if key in words.FLAGS:
            return _YES_OR_NO.get(fold(said))
        if key == "system" and system_called(said):
            require_system(system_called(said), self.book, self.claims.doubts)
        return said if said and key != "system" else None

    def _alone(self, key: str, value: str) -> tuple[str, str]:
        """Parts a value from what follows it, as in "Kes Age: 19" and "Thief (Level 4)"."""
        if fold(value) in self.rows or key == "system":
            return value, ""
        found = _BRACKETS.fullmatch(value)
        if found and _NEXT_FACT.match(f" {found[2]}"):
            return found[1], found[2]
        cut = _NEXT_FACT.search(value)
        return (value[: cut.start()], value[cut.start() :].strip()) if cut else (value, "")

    def implied(self, entry: Entry, piece: Piece, standing: Standing) -> bool:
        """Whether the words alone say something, as "Human Thief" and "Ambidextrous" do."""
        label = entry.label if len(entry.label) <= LONGEST_NAME else ""
        trait = fold(split_marks(label.rpartition(":")[2])[0])
        if trait == "ambidextrous" and self.vocabulary.has(trait):
            self.claims.make(Claim(Target(trait), True, piece, Standing.IMPLIED))
            piece.left = False
            return True
        rows = [] if entry.values else self._rows(label)
        for key, name in rows:
            # The rules have no place for the first word of "Female Human Thief".
            piece.left = not standing or bool(_GENDER.match(label))
            likely = bool(standing) or label[0].isupper()
            self.claims.make(Claim(Target(key), name, piece, standing, likely))
        return bool(rows)

    def is_row(self, label: str) -> bool:
        return bool(self._rows(label[:LONGEST_NAME]))

    def _rows(self, label: str) -> list[tuple[str, str]]:
        """The job or the race, or the two, that the words are."""
        parts = fold(_GENDER.sub("", label).replace("/", " ")).split()
        for cut in range(len(parts)):
            halves = [" ".join(half) for half in (parts[:cut], parts[cut:]) if half]
            if all(half in self.rows for half in halves):
                return [self.rows[half] for half in halves]
        return []

    def listed(self, kind: str, entry: Entry, piece: Piece) -> bool:
        """Whether the entry is one that its list takes."""
        if kind not in words.LISTS.values():
            return False
        if not entry.values and fold(entry.label) in words.NOTHING:
            if kind in ("affinities", "level_rolls"):
                self.claims.data.setdefault(kind, [] if kind == "affinities" else {})
            piece.left = False
            return True
        if kind in NAME_LISTS:
            said = {} if entry.values else self._names(kind, entry.label, piece)
        else:
            said = self._numbered(kind, entry)
            piece.left = not said
        for target, value in said.items():
            self.claims.make(Claim(target, value, piece))
        return bool(said)

    def _numbered(self, kind: str, entry: Entry) -> dict[Target, int | str]:
        if kind == "statuses":
            return self._status(entry)
        values = entry.values
        if not entry.label or len(values) != 1 or entry.asides or entry.most is not None:
            return {}
        if kind == "numbers":
            return {Target(kind, unquoted(entry.label) or entry.label): values[0]}
        skill = self.vocabulary.skill(split_marks(entry.label)[0])
        if kind == "level_rolls" and (skill or fold(entry.label) == words.UNRECORDED):
            return {Target(kind, str(values[0])): skill}
        return {Target(kind, skill): values[0]} if skill else {}

    def _status(self, entry: Entry) -> dict[Target, int | str]:
        """As in "Poison 2", "Blind (3 left)" or "Poison 2 (3 turns)"."""
        label, asides = entry.label, entry.asides
        if not entry.values and (
            found := re.fullmatch(rf"(.+?) ?\(({_TIMER})\)", label, re.IGNORECASE)
        ):
            label, asides = found[1], [found[2]]
        timers = [int(each[:2]) for each in asides if re.fullmatch(_TIMER, each, re.IGNORECASE)]
        if not label or len(entry.values) > 1 or entry.most is not None:
            return {}
        if len(asides) > min(len(timers), 1):
            return {}
        name = unquoted(label) or label
        usual = read_status(self.book, "").level if self.book.status_names.find(name) else 1
        said = {"statuses": entry.values or [usual], "timers": timers}
        return {Target(key, name): values[0] for key, values in said.items() if values}

    def _names(self, kind: str, label: str, piece: Piece) -> dict[Target, int | str]:
        piece.left = False
        if (quoted := unquoted(label)) is not None:
            return {Target(kind, quoted): True}
        if len(label) > 1000:
            piece.left = True
            return {}
        whole = self._name(kind, label) or self._name(kind, qualified(label)[0])
        parts = [label] if whole else map(trimmed, re.split(r" and | & |[|/]", f" {label}"))
        names = []
        for part in filter(None, parts):
            # What follows a name that takes no specialisation describes it.
            name = self._name(kind, part)
            piece.left |= not name and bool(self._name(kind, qualified(part)[0]))
            names.append(name or self._name(kind, qualified(part)[0]) or split_marks(part)[0])
        return {Target(kind, name): True for name in names}

    def _name(self, kind: str, text: str) -> str:
        if kind == "affinities":
            return self.vocabulary.categories.get(fold(text), "")
        if kind != "support":
            return self.vocabulary.skill(split_marks(text)[0])
        head, tail = qualified(text)
        text = f"{head} ({tail})" if tail else text
        found = look_up(self.book.supports, text)
        return text if found and (not found[1] or self.book.supports[found[0]].specialised) else ""
