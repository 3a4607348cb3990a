"""The test that a die faces. Odds count the faces that pass it, so they cannot disagree."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache


class Outcome(StrEnum):
    CRITICAL = "critical"
    SUCCESS = "success"
    FAILURE = "failure"
    BOTCH = "botch"
    DONE = "done"
    """There was no check to pass."""

    @property
    def passed(self) -> bool:
        return self not in (Outcome.FAILURE, Outcome.BOTCH)


class Again(StrEnum):
    """When a second die is cast, of which two only one is kept."""

    NEVER = ""
    BETTER = "better"
    AFTER_A_MISS = "miss"


@dataclass(frozen=True)
class Target:
    """`number` is the face that passes with a margin of nothing."""

    sides: int
    number: int
    roll_high: bool = False
    critical_up_to: int = 0
    botch_from: int | None = None
    highest_fails: bool = False
    certain: bool = False
    """Whether every face passes."""
    criticals: bool = True
    """Without them, the faces up to `critical_up_to` only pass."""
    critical_within: int = 0
    """A further range of Criticals, for a face that passes anyway."""
    again: Again = Again.NEVER

    def harder(self, by: int) -> "Target":
        return replace(self, number=self.number + (by if self.roll_high else -by)) if by else self

    def margin(self, die: int) -> int:
        return die - self.number if self.roll_high else self.number - die

    def outcome(self, die: int) -> Outcome:
        met = self.margin(die) >= 0
        if die <= self.critical_up_to or (met and die <= self.critical_within):
            return Outcome.CRITICAL if met and self.criticals else Outcome.SUCCESS
        if self.certain:
            return Outcome.SUCCESS
        if self.botch_from is not None and die >= self.botch_from:
            return Outcome.BOTCH
        if self.highest_fails and die == self.sides:
            return Outcome.FAILURE
        return Outcome.SUCCESS if met else Outcome.FAILURE

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1)

    @property
    def chance(self) -> Fraction:
        once = Fraction(passing_faces(self), self.sides)
        return 1 - (1 - once) ** 2 if self.again else once

    def chance_of(self, faces: Iterable[int]) -> Fraction:
        """That the die which is kept is one of these."""
        return Fraction(sum(map(self._ways, faces)), self.sides**2)

    def _ways(self, die: int) -> int:
        """Of all pairs of dice, those in which this face is kept."""
        if self.again is Again.BETTER:
            return 2 * (die - 1 if self.roll_high else self.sides - die) + 1
        if self.again is Again.AFTER_A_MISS:
            return self.sides * self.outcome(die).passed + self.sides - passing_faces(self)
        return self.sides


@lru_cache(maxsize=4096)
def passing_faces(target: Target) -> int:
    return sum(target.outcome(die).passed for die in target.faces)
