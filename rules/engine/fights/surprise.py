"""Who is caught by an ambush, from the rolls of its contest."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.contests import Result, actor_wins, is_stand_off
from rules.engine.system import System


class Surprise(NamedTuple):
    preemptive: bool
    """Whether the ambushers have the first round to themselves."""
    unaware: list[int]
    """The places of those among the victims."""


def surprise(
    system: System, ambushers: Sequence[Result], victims: Sequence[Result | None]
) -> Surprise:
    """A victim wins by beating any ambusher, and else loses if any beat it. None made no roll."""
    won, lost = 0, []
    for index, victim in enumerate(victims):
        decided = (each for each in ambushers if not is_stand_off(system, each, victim))
        beaten = [actor_wins(system, each, victim, carried=False) for each in decided]
        if victim is not None and not all(beaten):
            won += 1
        elif any(beaten):
            lost.append(index)
    return Surprise(bool(lost), [] if 2 * won > len(victims) else lost)
