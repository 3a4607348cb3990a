"""Applies an action that was rolled with no target to someone, as a further part of its check."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.engine.actions.action import Does
from rules.engine.actions.landing import landing, wasted
from rules.engine.checks import Check, Member, Verdict
from rules.engine.effects import FAILURES, Adjustment
from rules.engine.errors import Refused
from rules.engine.rulebook import Rulebook
from rules.engine.systems import SYSTEMS

MOST_APPLICATIONS = 30


class Way(StrEnum):
    DOUBLE = "double"
    HEAL = "heal"
    HALF = "half"
    APPLY = "apply"


_STEPS = {
    Way.HALF: Adjustment("Half", percent=-50),
    Way.DOUBLE: Adjustment("Double", percent=100),
}


@dataclass(frozen=True)
class Applicable:
    """What a result offers."""

    buttons: tuple[tuple[Way, str], ...]
    adjustable: bool


def applicable(check: Check, verdict: Verdict) -> Applicable | None:
    action = check.action
    if action is None or check.subject or not verdict.outcome.passed:
        return None
    if not (action.effect and action.formula):
        gives = action.statuses or action.cures
        return Applicable(((Way.APPLY, "Apply"),), adjustable=False) if gives else None
    by_hand, harms = SYSTEMS[check.system].combat.by_hand, action.effect.harms
    verb = "Heal" if action.effect is Does.HEAL else "Apply"
    labels = {
        Way.DOUBLE: "Double" * (by_hand and harms),
        Way.HEAL: "Heal" * harms,
        Way.HALF: "Half",
        Way.APPLY: f"{verb} {verdict.effects[0].amount}",
    }
    return Applicable(tuple((way, text) for way, text in labels.items() if text), by_hand)


def with_application(
    book: Rulebook, check: Check, member: Member, way: Way, adjustment: int = 0
) -> Check:
    """It follows each way in which the action can work, so that re-judging the roll carries it."""
    action = check.action
    assert action
    if way is Way.HEAL:
        action = replace(action, effect=Does.HEAL, statuses=(), cures=())
    if why := wasted(action, member):
        raise Refused(f"{why}.")
    if len(check.applied) >= MOST_APPLICATIONS:
        raise Refused(f"One roll can be applied {MOST_APPLICATIONS} times.")
    by_hand = [_STEPS[way]] if way in _STEPS else []
    by_hand += [Adjustment("adjustment", amount=adjustment)] if adjustment else []
    branches = tuple(
        replace(each, effects=tuple(landing(book, action, member, each.effects[0].payout, by_hand)))
        for each in check.branches
        if each.outcomes[0] not in FAILURES
    )
    return replace(check, applied=(*check.applied, branches))
