"""The exact odds of a contest, before anyone rolls."""

from dataclasses import dataclass
from itertools import groupby

from campaigns.models import Campaign
from campaigns.requests import contests
from campaigns.requests.contests import Side
from campaigns.requests.services import Terms, require_a_try
from rules.engine.checks import Check
from rules.engine.contests import (
    chance_of_stand_off,
    chance_that_all_win,
    chance_to_win,
    everyone,
    wording,
)
from rules.engine.systems import SYSTEMS
from rules.engine.wording import percent


@dataclass(frozen=True)
class Line:
    side: Side | None
    """None for the whole acting side."""
    claim: str
    chance: str
    pairs: list[str]


def forecast(
    campaign: Campaign, actors: list[Side], resisters: list[Side], against: str, terms: Terms
) -> list[Line]:
    """Raises `Refused` for a contest that could not be started."""
    named_actors, named_resisters = contests.line_up(actors, resisters)
    actors, resisters = _kinds(actors, named_actors), _kinds(resisters, named_resisters)
    ref, amount = terms.skill, contests.carried(campaign, terms.skill, against)
    acting = [(run, run[0].check(campaign, ref, terms.difficulty)) for run in _alike(actors)]
    resisting = [
        (run, run[0].check(campaign, against) if run[0].resists(campaign, ref, against) else None)
        for run in _alike(resisters)
    ]
    rolling = [run[0] for run, check in resisting if check]
    for side, skill in (*((s, ref) for s in actors), *((s, against) for s in rolling)):
        if side.character:
            require_a_try(side.character, skill, side.name)

    words = wording(ref, against, carried=bool(amount))
    opposition = [check for run, check in resisting for _ in run]
    lines = [
        Line(
            run[0],
            f"{_name(run, 'Each')} {words.one_wins}",
            percent(chance_that_all_win([ours], opposition, amount)),
            [_pair(ours, theirs, _name(other, "each"), amount) for other, theirs in resisting],
        )
        for run, ours in acting
    ]
    if len(actors) > 1:
        chance = chance_that_all_win([c for run, c in acting for _ in run], opposition, amount)
        lines.append(Line(None, f"{everyone(len(actors))} {words.many_win}", percent(chance), []))
    return lines


def _kinds(typed: list[Side], numbered: list[Side]) -> list[Side]:
    """Identical strangers go without their numbers, so that their odds are worked out once."""
    return [a if typed.count(a) > 1 else b for a, b in zip(typed, numbered, strict=True)]


def _alike(sides: list[Side]) -> list[list[Side]]:
    return [list(run) for _, run in groupby(sides)]


def _name(run: list[Side], each: str) -> str:
    return f"{each} {run[0].name}" if len(run) > 1 else run[0].name


def _pair(ours: Check, theirs: Check | None, name: str, amount: int) -> str:
    chance = chance_to_win(ours, theirs, amount)
    if theirs and amount:
        return f"{percent(1 - chance)} chance of being noticed by {name}"
    beats = f"{percent(chance)} chance of beating {name}"
    if theirs and SYSTEMS[ours.system].stand_offs:
        return f"{beats}, and {percent(chance_of_stand_off(ours, theirs))} of a stand-off"
    return beats if theirs else f"{beats}, who gets no roll"
