"""What came of a request, worked out from only those results that a viewer knows."""

from dataclasses import dataclass, field
from typing import NamedTuple

from campaigns.models import Ask, Campaign, Request
from characters.models import Viewer
from characters.rolls.visibility import knows_all, knows_result
from rules.engine.checks import Verdict
from rules.engine.contests import (
    AMBUSHED,
    PASSING,
    Result,
    Wording,
    actor_wins,
    carry_over,
    is_stand_off,
    opposed,
    result_of,
    with_modifiers,
    wording,
)
from rules.engine.fights.surprise import Rolled, on_guard
from rules.engine.odds import Outcome
from rules.engine.resolve import judge
from rules.engine.wording import listed


@dataclass
class Verdicts:
    words: Wording = PASSING
    summary: str = ""
    won: dict[Ask, bool] = field(default_factory=dict)
    """For each actor whose contest is decided."""
    lines: dict[Ask, str] = field(default_factory=dict)
    """For each resister, how it did against the actors."""
    beaten_by: dict[Ask, list[str]] = field(default_factory=dict)
    in_doubt: list[Ask] = field(default_factory=list)
    """The victims of an ambush who have neither escaped it nor been surprised."""
    second_readings: dict[Ask, str] = field(default_factory=dict)
    """For a watcher of whose actors only some failed, its die against the others.

    Also for a roll that the contest judges more strictly than its own card does.
    """
    stand_offs: dict[Ask, list[Ask]] = field(default_factory=dict)
    """For each actor who has neither won nor lost, the resisters who stood it off.

    In a pairwise contest also for one who has lost, those of them who have beaten nobody.
    """


class _Pairs(NamedTuple):
    """The actors, by how one resister did against them."""

    beaten: list[Ask]
    level: list[Ask]
    winners: list[Ask]


def verdicts_of(campaign: Campaign, request: Request, asks: list[Ask], viewer: Viewer) -> Verdicts:
    known = {ask: result for ask in asks if (result := _result(request, ask, viewer))}
    over = not (request.open or request.cancelled)
    if request.kind == Request.Kind.CONTEST:
        found = _contest(campaign, request, asks, known, viewer)
        results = [(ask.name, won) for ask, won in found.won.items()]
    else:
        found = Verdicts()
        counted = [a for a in asks if a.roll and not a.is_void and a.part != Ask.Part.HELPS]
        over = over and all(ask in known for ask in counted)
        results = [
            ("The group" if ask.part == Ask.Part.LEADS else ask.name, known[ask][0].passed)
            for ask in counted
            if over
        ]
    words, undecided = found.words, len(found.stand_offs.keys() - found.won.keys())
    if request.pairwise:
        victims = _ambushed(campaign, asks, known, again=bool(found.stand_offs))
        results = [(ask.name, won) for ask, won in victims.items() if won is not None]
        found.in_doubt = [ask for ask, won in victims.items() if won is None]
        words, undecided = AMBUSHED, len(found.in_doubt)
    found.summary = words.summary(results, undecided) if over else ""
    if request.pairwise and request.again_id and found.summary:
        # Whoever lost to one ambusher may since have beaten another.
        found.summary = f"At first: {found.summary}"
    return found


def _ambushed(
    campaign: Campaign, asks: list[Ask], known: dict[Ask, Result], *, again: bool
) -> dict[Ask, bool | None]:
    """Whether each victim escapes. One who made no roll waits only on a stand-off of the others."""
    ambushers = {str(a.pk): known[a] for a in asks if a.part == Ask.Part.ACTS and a in known}
    settled = (a for a in asks if a in known or (a.state == Ask.State.EXCUSED and not a.roll))
    victims = {str(a.pk): a for a in settled if ambushers and a.part == Ask.Part.RESISTS}
    rolled = Rolled(ambushers, {who: known.get(ask) for who, ask in victims.items()})
    return {
        victims[who]: won if again else won is not False
        for who, won in on_guard(campaign.system, [rolled]).items()
    }


def _result(request: Request, ask: Ask, viewer: Viewer) -> Result | None:
    roll = ask.roll
    if roll is None or roll.voided or not knows_result(roll, viewer):
        return None
    judged = request.stand_offs and request.kind == Request.Kind.CONTEST
    if judged and not roll.unreadable and roll.prepared.tested:
        return result_of(roll.prepared, roll.faces[0])
    return _pair(roll.verdict)


def _pair(verdict: Verdict) -> Result:
    return verdict.outcome, verdict.margin or 0


def _contest(
    campaign: Campaign, request: Request, asks: list[Ask], known: dict[Ask, Result], viewer: Viewer
) -> Verdicts:
    """Settles each pair of which the viewer knows both results, as the winner gives either away."""
    found = Verdicts(wording(asks[0].skill, asks[-1].skill, carried=bool(request.carry_over)))
    entered = [ask for ask in asks if ask.part == Ask.Part.ACTS]
    actors = [ask for ask in entered if ask in known]
    for ask, (outcome, _) in known.items():
        if ask.roll and outcome != ask.roll.verdict.outcome and knows_all(ask.roll, viewer):
            strict = judge(opposed(ask.roll.prepared), ask.roll.faces)
            found.second_readings[ask] = f"In a contest the die counts: {strict.working}."
    if not actors:
        return found
    resisters = [ask for ask in asks if ask.part == Ask.Part.RESISTS and not ask.is_void]
    excused = [a for a in resisters if a.state == Ask.State.EXCUSED and not request.cancelled]
    settled = [ask for ask in resisters if ask in known or ask in excused]
    mixed = len({known[actor][0].passed for actor in actors}) > 1
    to_come = any(ask.state in Ask.UNSETTLED for ask in entered)
    complete = bool(settled) and settled == resisters
    system, held = campaign.system, dict[Ask, list[Ask]]()
    for ask in sorted(settled, key=lambda each: each not in known):
        carried = bool(request.carry_over) and ask in known
        after = dict.fromkeys((True, False), known.get(ask))
        if carried and mixed and ask.roll and not ask.unreadable:
            passed = carry_over(request.carry_over, actors[0].skill_name, Outcome.SUCCESS)
            second = judge(with_modifiers(ask.roll.prepared, ask.given, [passed]), ask.roll.faces)
            after[True] = _pair(second)
            if knows_all(ask.roll, viewer):
                found.second_readings[ask] = f"Against those who passed: {second.working}."
        level = [
            a for a in actors if request.stand_offs and is_stand_off(system, known[a], after[True])
        ]
        winners = [
            a
            for a in actors
            if actor_wins(system, known[a], after[known[a][0].passed], carried=carried)
        ]
        beaten = [a for a in actors if a not in level and a not in winners]
        if request.stand_offs and ask not in known:
            # Whoever another has stood off may yet pass.
            beaten = [a for a in beaten if complete and a not in held]
        for actor in level:
            held.setdefault(actor, []).append(ask)
            if request.pairwise and complete and not beaten:
                found.stand_offs.setdefault(actor, []).append(ask)
        for actor in beaten:
            found.beaten_by.setdefault(actor, []).append(ask.name)
        if beaten or not to_come:
            found.lines[ask] = _line(ask, entered, _Pairs(beaten, level, winners), carried=carried)
    found.stand_offs |= {a: by for a, by in held.items() if complete and a not in found.beaten_by}
    found.won = {
        a: a not in found.beaten_by
        for a in actors
        if a in found.beaten_by or (complete and a not in held)
    }
    return found


def _line(resister: Ask, actors: list[Ask], pairs: _Pairs, *, carried: bool) -> str:
    beaten, level, winners = (listed(a.name for a in each) if each else "" for each in pairs)
    if level:
        parts = {"beats": beaten, "loses to": winners, "is in a stand-off with": level}
        said = (f"{does} {whom}" for does, whom in parts.items() if whom)
        return f"{resister.name} {', and '.join(said)}"
    if resister.roll is None and (len(actors) > 1 or not (beaten or winners)):
        return winners and f"{resister.name} loses to {winners}"
    if len(actors) > 1:
        whom = beaten or "nobody"
        return f"{resister.name} {'notices' if carried else 'beats'} {whom}"
    if carried:
        return f"{resister.name} {'notices' if beaten else 'does not notice'}"
    return f"{resister.name if beaten else actors[0].name} wins"
