"""Who is caught by an ambush, from the rolls of its contest."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.engine.contests import Result, actor_wins, is_stand_off
from rules.engine.system import System


class Rolled(NamedTuple):
    """The results of one contest, by whose they are. None is that of a victim who made no roll."""

    ambushers: Mapping[str, Result]
    victims: Mapping[str, Result | None]


class Surprise(NamedTuple):
    preemptive: bool
    """Whether the ambushers have the first round to themselves."""
    unaware: list[str]


def surprise(system: System, contests: Sequence[Rolled]) -> Surprise:
    victims = on_guard(system, contests)
    won = sum(each is True for each in victims.values())
    lost = [who for who, each in victims.items() if each is False]
    return Surprise(bool(lost), [] if 2 * won > len(victims) else lost)


def on_guard(system: System, contests: Sequence[Rolled]) -> dict[str, bool | None]:
    """A victim wins by beating any ambusher, and else loses if any beat it. None is neither.

    Each contest after the first settles only those pairs that were still undecided.
    """
    ambushers = {who for each in contests for who in each.ambushers}
    victims = dict.fromkeys(who for each in contests for who in each.victims)
    for victim in victims:
        pairs = (_beats(system, contests, each, victim) for each in ambushers)
        beaten = [each for each in pairs if each is not None]
        victims[victim] = not all(beaten) if beaten else None
    return victims


def _beats(system: System, contests: Sequence[Rolled], ambusher: str, victim: str) -> bool | None:
    """None while that is undecided. Any pass beats a victim who made no roll."""
    first = next(victims[victim] for _, victims in contests if victim in victims)
    for ambushers, victims in contests:
        if (ours := ambushers.get(ambusher)) is None:
            continue
        if victims.get(victim, first) is None:
            if ours[0].passed:
                return True
        elif (theirs := victims.get(victim)) and not is_stand_off(system, ours, theirs):
            return actor_wins(system, ours, theirs, carried=False)
    return None
