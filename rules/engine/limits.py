"""The limits that a build breaks, each known by a key that outlasts its wording."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.engine.terms import Pool


@dataclass(frozen=True)
class Problem:
    key: str
    """Names the limit, whatever the level or the skill's name. Allowances are stored under it."""
    text: str
    excess: int = 1
    """How far the build is past the limit."""
    about: tuple[str, ...] = ()
    """The skills or attributes at fault, where the key names none."""


def overspent(pools: Iterable[Pool], hint: str = "") -> list[Problem]:
    return [
        Problem(
            f"pool/{pool.key}",
            f"{pool.label}: {pool.spent} used, but only {pool.budget} allowed.{hint}",
            -pool.left,
        )
        for pool in pools
        if pool.left < 0
    ]


def excesses(problems: Iterable[Problem]) -> dict[str, int]:
    return {problem.key: problem.excess for problem in problems}


def beyond(problems: Iterable[Problem], allowed: Mapping[str, int]) -> list[Problem]:
    """Those that are new, or worse than what was allowed."""
    return [problem for problem in problems if problem.excess > allowed.get(problem.key, 0)]
