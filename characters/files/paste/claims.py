"""Collects what the pieces of a pasted sheet say, and settles which of them count."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from characters.files.doubts import Doubts
from characters.files.format import FORMAT, VERSION, CharacterFile
from characters.files.parsing import validate
from characters.files.paste.vocabulary import Target
from rules.engine.errors import Refused
from rules.engine.names import LONGEST_NAME, fold

NAME_LISTS = ("tagged", "secondary", "taught", "support", "affinities", "traits")


class Standing(IntEnum):
    """Of the claims on one target, only those of the highest standing count."""

    DOUBTFUL = 0
    """In a sentence, or perhaps about something else. It is asked about."""
    IMPLIED = 1
    """By a word alone or by another word for it: "Human Thief", "Class: Thief"."""
    LABELLED = 2


@dataclass
class Piece:
    """A few words of a line."""

    words: str
    left: bool = True
    """Whether they say anything that is not on the sheet, and so go to the notes."""
    after: str = ""
    """Earlier words of its line, without which a question about it would make no sense."""

    @property
    def quoted(self) -> str:
        words = f"{self.after}, {self.words}" if self.after else self.words
        return f"“{words}”" if len(words) <= LONGEST_NAME else f"“{words[:40]}…{words[-40:]}”"


@dataclass(frozen=True)
class Claim:
    target: Target
    value: Any
    piece: Piece
    standing: Standing = Standing.LABELLED
    likely: bool = True
    """Whether a doubtful claim counts until the user says otherwise."""
    also: dict[Target, Any] = field(default_factory=dict)
    """What holds only if this does, such as the 70 of "HP 50/70"."""

    @property
    def reading(self) -> str:
        key, most = self.target.key, self.also.get(Target(f"max_{self.target.key}"))
        label = key.replace("_", " ").capitalize() if len(key) > 2 else key.upper()
        return f"{self.target.name or label} {self.value}" + f"/{most}" * (most is not None)


class Claims:
    def __init__(self, system: str, doubts: Doubts) -> None:
        self.doubts = doubts
        self.made: dict[tuple[str, str], list[Claim]] = {}
        self.data: dict[str, Any] = {}
        """The keys of a character file. It is whole once `settle` has run."""
        self._blank = {"format": FORMAT, "version": VERSION, "system": system}
        self._blank |= {"name": "Unnamed", "attributes": {}}

    def has(self, target: Target) -> bool:
        claims = self.made.get((target.key, fold(target.name)), [])
        return any(claim.standing > Standing.DOUBTFUL for claim in claims)

    def make(self, claim: Claim) -> None:
        values = {claim.target: claim.value, **claim.also}
        if all(self._fits(target, value, claim.piece) for target, value in values.items()):
            self.made.setdefault((claim.target.key, fold(claim.target.name)), []).append(claim)

    def add(self, key: str, entry: dict[str, Any], piece: Piece) -> None:
        """To the items or the actions."""
        if self._fits(Target(key), [entry], piece):
            self.data.setdefault(key, []).append(entry)

    def refuse(self, piece: Piece, why: str) -> None:
        piece.left = True
        self.doubts.unmatched.append(why)

    def _fits(self, target: Target, value: Any, piece: Piece) -> bool:
        data: dict[str, Any] = {}
        _put(data, target, value)
        try:
            validate(self._blank | data)
        except Refused:
            cause = "a name or a note in it is too long, or a number is out of range"
            self.refuse(piece, f"{piece.quoted} does not fit on a sheet: {cause}.")
            return False
        return True

    def settle(self) -> None:
        agreed = [claim for claims in self.made.values() for claim in self._agreed(claims)]
        for claim in agreed:
            _put(self.data, claim.target, claim.value)
        for claim in agreed:
            for target, value in claim.also.items():
                if _put(self.data, target, value) != value:
                    self.refuse(claim.piece, f"{claim.piece.quoted} differs from another line.")

    def _agreed(self, claims: list[Claim]) -> list[Claim]:
        """The claims on one target that give the value which counts."""
        standing = max(claim.standing for claim in claims)
        rivals: dict[str, Claim] = {}
        for claim in claims:
            if claim.standing == standing:
                rivals.setdefault(fold(str(claim.value)), claim)
        chosen = self._choose(list(rivals.values())[:5])
        agreed = []
        for claim in claims:
            if chosen and claim.standing == standing and _same(claim.value, chosen.value):
                agreed.append(claim)
            elif not (chosen and claim.standing and _same(claim.value, chosen.value)):
                claim.piece.left = True
        return agreed

    def _choose(self, rivals: list[Claim]) -> Claim | None:
        first, readings = rivals[0], {claim.reading: claim for claim in rivals}
        if first.standing > Standing.DOUBTFUL and len(rivals) == 1:
            return first
        said = " and ".join(claim.piece.quoted for claim in rivals)
        if first.standing > Standing.DOUBTFUL:
            question = f"The text has {said}. Which counts?"
        else:
            question = f"{said} may be about something else. Is {first.reading} the character’s?"
            if len(rivals) > 1:
                question = f"{said} may be about something else. Is one the character’s?"
        usual = next((claim.reading for claim in rivals if claim.likely), "")
        return readings.get(self.doubts.ask(question, list(readings), usual))

    def file(self, **more: Any) -> CharacterFile:
        return validate(self._blank | self.data | more)


def _same(one: Any, other: Any) -> bool:
    return fold(str(one)) == fold(str(other))


def _put(data: dict[str, Any], target: Target, value: Any) -> Any:
    """Returns the value that is there now, which is the first that was put."""
    if not target.name:
        return data.setdefault(target.key, value)
    if target.key not in NAME_LISTS:
        return data.setdefault(target.key, {}).setdefault(target.name, value)
    if target.name not in data.setdefault(target.key, []):
        data[target.key].append(target.name)
    return value
