"""Opposed checks: who wins, and how likely that is."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import prod

from rules.engine.checks import Check
from rules.engine.names import key_of
from rules.engine.odds import Outcome, Target, passing_faces
from rules.engine.resolve import target_of
from rules.engine.rulebook import Rulebook, Task
from rules.engine.settings import Settings
from rules.engine.skill_lines import PLAIN
from rules.engine.system import System
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Rating, Term

Result = tuple[Outcome, int]
"""An outcome and its margin."""
STAND_OFF = "Stand-off"


@dataclass(frozen=True)
class Wording:
    """How to say what came of a check or a contest for those who made it."""

    won: str
    lost: str
    one_wins: str
    one_loses: str
    many_win: str
    many_lose: str
    by: str = "by"
    """Between `lost` and the winner's name."""

    def summary(self, results: Sequence[tuple[str, bool]], undecided: int = 0) -> str:
        """Takes each one's name and whether they won, and how many more are in a stand-off."""
        if undecided:
            wins, all_told = sum(won for _, won in results), len(results) + undecided
            n, one, many = wins, self.one_wins, self.many_win
            if not wins:
                n, one, many = len(results), self.one_loses, self.many_lose
            decided = f"{n} of {all_told} {one if n == 1 else many}"
            return f"{decided}, {undecided} in a stand-off" if results else STAND_OFF
        if len(results) < 2:
            return "".join(f"{n} {self.one_wins if won else self.one_loses}" for n, won in results)
        wins = sum(won for _, won in results)
        if 0 < wins < len(results):
            return f"{wins} of {len(results)} {self.one_wins if wins == 1 else self.many_win}"
        return f"{everyone(len(results))} {self.many_win if wins else self.many_lose}"


PASSING = Wording("Passes", "Fails", "passes", "fails", "pass", "fail")
WINNING = Wording("Wins", "Loses", "wins", "loses", "win", "lose", by="to")
SNEAKING = Wording("Undetected", "Spotted", "slips past", "is spotted", "slip past", "are spotted")
DECEIVING = Wording(
    "Unnoticed", "Noticed", "goes unnoticed", "is noticed", "go unnoticed", "are noticed"
)
AMBUSHED = Wording(
    "", "", "escapes surprise", "is taken by surprise", "escape surprise", "are taken by surprise"
)
"""Of its victims, since they decide it: an ambusher whom one spots may yet surprise another."""


def everyone(many: int) -> str:
    return "Both" if many == 2 else f"All {many}"


def wording(acting: str, against: str, *, carried: bool) -> Wording:
    if key_of(acting) in ("stealth", "sneak") and acting != against:
        return SNEAKING
    return DECEIVING if carried else WINNING


def with_modifiers(check: Check, old: Sequence[Term], new: Sequence[Term]) -> Check:
    kept = (term for term in check.basis.modifiers if term not in old)
    return replace(check, basis=replace(check.basis, modifiers=(*kept, *new)))


def shortfall(first: Check, plain: Check) -> tuple[Term, ...]:
    """What gives a plain check the target that an earlier one had."""
    gap = target_of(first).number - target_of(plain).number
    return (Term("As in the first roll", gap),) if gap else ()


def carry_over(amount: int, skill: str, outcome: Outcome) -> Term:
    if outcome.passed:
        return Term(f"{skill} passed", amount)
    return Term(f"{skill} failed", -amount)


def highest_rating(book: Rulebook) -> int:
    """For an opponent with no sheet: a master's, or the rulebook's cap if that is higher."""
    return max(*SYSTEMS[book.system].sample_ratings, book.numbers.get("rating_cap", 0))


def stranger_check(
    book: Rulebook,
    settings: Settings,
    ref: str,
    rating: int,
    difficulty: Task | None = None,
    given: tuple[Term, ...] = (),
) -> Check:
    """The check of an opponent who is only a name and a number."""
    system = SYSTEMS[book.system]
    bare = system.bare_basis(book, ref, Rating.of(Term("Set by the GM", rating)))
    return Check(
        system=system.key,
        skill=ref,
        name=system.name(book, ref),
        basis=system.opposed(replace(bare, modifiers=given)),
        difficulty=difficulty or system.difficulty(book, None),
        settings=settings,
        numbers=system.copied_numbers(book, PLAIN),
        dice=(system.sides,),
    )


def opposed(check: Check) -> Check:
    """The check as a contest judges it, which may be stricter than its own card."""
    return replace(check, basis=SYSTEMS[check.system].opposed(check.basis))


def result_of(check: Check, die: int) -> Result:
    target = target_of(opposed(check))
    return target.outcome(die), SYSTEMS[check.system].contest_margin(target, die)


def is_stand_off(system: System, actor: Result, resister: Result | None) -> bool:
    """For a system that has them. The actor does not win one, but has not lost yet either."""
    if resister is None:
        return False
    both_fail = not (actor[0].passed or resister[0].passed)
    return both_fail or _strength(system, actor) == _strength(system, resister)


def chance_of_stand_off(actor: Check, resister: Check) -> Fraction:
    system = SYSTEMS[actor.system]
    ours, theirs = (
        Counter(
            _strength(system, result) if result[0].passed else None
            for result in _results(system, target_of(opposed(check)))
        )
        for check in (actor, resister)
    )
    return Fraction(sum(n * theirs[strength] for strength, n in ours.items()), system.sides**2)


def actor_wins(system: System, actor: Result, resister: Result | None, *, carried: bool) -> bool:
    """With a carry-over the actor's result has already moved the other die, which alone decides."""
    if resister is None:
        return actor[0].passed
    if carried:
        return not resister[0].passed
    return actor[0].passed and _strength(system, actor) > _strength(system, resister)


def chance_to_win(actor: Check, resister: Check | None, carried: int = 0) -> Fraction:
    return chance_that_all_win([actor], [resister], carried)


def chance_that_all_win(
    actors: Sequence[Check], resisters: Sequence[Check | None], carried: int = 0
) -> Fraction:
    """The exact chance that each actor beats each resister, when everyone rolls once.

    Dice that the weakest result beats are beaten by all the others, so it alone decides.
    """
    system = SYSTEMS[actors[0].system]
    opposition = Counter(_opponent(opposed(c), carried) if c else None for c in resisters)
    results = [_results(system, target_of(opposed(actor))) for actor in actors]
    # For each result, how many of the ways in which the resisters' dice can fall it beats.
    beaten = {
        result: prod(_faces_beaten(system, result, one) ** n for one, n in opposition.items())
        for result in set().union(*results)
    }
    faces = [sorted(beaten[result] for result in own) for own in results]
    ways = below = 0
    for step in sorted(set(beaten.values())):
        ways += (step - below) * prod(len(own) - bisect_left(own, step) for own in faces)
        below = step
    return Fraction(ways, system.sides ** (len(actors) + len(resisters)))


@dataclass(frozen=True)
class _Opponent:
    after_a_pass: Target
    after_a_failure: Target
    carried: bool


def _opponent(check: Check, carried: int) -> _Opponent:
    moved = (with_modifiers(check, (), [Term("Carry-over", by)]) for by in (carried, -carried))
    passed, failed = map(target_of, moved)
    return _Opponent(passed, failed, bool(carried))


def _faces_beaten(system: System, actor: Result, opponent: _Opponent | None) -> int:
    """Counts what `actor_wins` would, without trying each face."""
    passed = actor[0].passed
    if opponent is None:
        return system.sides * passed
    target = opponent.after_a_pass if passed else opponent.after_a_failure
    if opponent.carried:
        return system.sides - passing_faces(target)
    return passed * bisect_left(_strengths(system.key, target), _strength(system, actor))


def _strength(system: System, result: Result) -> tuple[int, int]:
    return system.rank(result[0]), result[1]


@lru_cache(maxsize=256)
def _strengths(system: str, target: Target) -> list[tuple[int, int]]:
    return sorted(
        _strength(SYSTEMS[system], result) for result in _results(SYSTEMS[system], target)
    )


def _results(system: System, target: Target) -> list[Result]:
    return [(target.outcome(die), system.contest_margin(target, die)) for die in target.faces]
