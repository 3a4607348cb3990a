"""Opposed checks: who wins, and how likely that is."""

from dataclasses import replace
from fractions import Fraction

from rules.engine.checks import Basis, Check
from rules.engine.odds import Outcome, Target
from rules.engine.resolve import target_of
from rules.engine.rulebook import Rulebook, Task
from rules.engine.settings import Settings
from rules.engine.system import System
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Rating, Term

Result = tuple[Outcome, int]
"""An outcome and its margin."""


def carry_over(amount: int, skill: str, outcome: Outcome) -> Term:
    if outcome.passed:
        return Term(f"{skill} passed", amount)
    return Term(f"{skill} failed", -amount)


def highest_rating(system: System) -> int:
    """For an opponent with no sheet: a master's, which is the most that a build can reach."""
    return max(system.sample_ratings)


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
    return Check(
        system=system.key,
        skill=ref,
        name=system.name(book, ref),
        basis=Basis(Rating.of(Term("Set by the GM", rating)), given),
        difficulty=difficulty or system.difficulty(book, None),
        settings=settings,
        dice=(system.sides,),
    )


def actor_wins(system: System, actor: Result, resister: Result | None, *, carried: bool) -> bool:
    """With a carry-over the actor's result has already moved the other die, which alone decides."""
    if resister is None:
        return actor[0].passed
    if carried:
        return not resister[0].passed
    ours, theirs = ((system.rank(outcome), margin) for outcome, margin in (actor, resister))
    return actor[0].passed and ours > theirs


def chance_to_win(actor: Check, resister: Check | None, carried: int = 0) -> Fraction:
    """The actor's exact chance, counted over every pair of faces."""
    system, ours = SYSTEMS[actor.system], target_of(actor)
    if resister is None:
        return ours.chance
    wins = 0
    theirs = {
        passed: _results(_moved(resister, carried if passed else -carried))
        for passed in (True, False)
    }
    for result in _results(ours):
        wins += sum(
            actor_wins(system, result, other, carried=bool(carried))
            for other in theirs[result[0].passed]
        )
    return Fraction(wins, ours.sides**2)


def _moved(check: Check, amount: int) -> Target:
    modifiers = (*check.basis.modifiers, Term("Carry-over", amount))
    return target_of(replace(check, basis=replace(check.basis, modifiers=modifiers)))


def _results(target: Target) -> list[Result]:
    return [(target.outcome(die), target.margin(die)) for die in target.faces]
