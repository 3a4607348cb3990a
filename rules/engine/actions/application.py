"""Applies an action's result to someone afterwards, or alters its hit on one of its targets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.engine.actions.action import Action, Does
from rules.engine.actions.attacker import Attacker
from rules.engine.actions.hits import Hit, landing
from rules.engine.actions.riders import Rider
from rules.engine.actions.targets import wasted
from rules.engine.changes import apply, undoing
from rules.engine.checks import Check, Member, Verdict
from rules.engine.effects import FAILURES, Adjustment, Branch, Effect
from rules.engine.errors import Refused
from rules.engine.resolve import target_of
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.statuses.texts import with_chance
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
    struck: tuple[tuple[str, str], ...] = ()
    """The ids and names of those whom an aimed action hit. It can be altered only for them."""


def applicable(check: Check, verdict: Verdict, dice: Sequence[int]) -> Applicable | None:
    action = check.action
    if action is None or not verdict.outcome.passed:
        return None
    if check.subject:
        alterable = action.effect.harms and any(each.blow for each in check.branches)
        blows = [each.blow for each in _landed(check, dice) if each.blow] if alterable else []
        struck = tuple({blow.target: blow.who for blow in blows}.items())
        buttons = ((Way.DOUBLE, "Double"), (Way.HALF, "Half"), (Way.APPLY, "Adjust"))
        return Applicable(buttons, True, struck) if struck else None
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


def _landed(check: Check, dice: Sequence[int]) -> list[Branch]:
    if not check.tested:
        return list(check.branches)
    target = target_of(check)
    return [each for each in check.branches if each.comes_of(target, dice[0])]


def _hit(
    book: Rulebook,
    action: Action,
    dice: Sequence[int],
    attacker: Attacker | None,
    way: Way,
    adjustment: int,
) -> Hit:
    """It is taken as given, so its statuses need no roll."""
    by_hand = [_STEPS[way]] if way in _STEPS else []
    by_hand += [Adjustment("adjustment", amount=adjustment)] if adjustment else []
    riders = [Rider(with_chance(book, text)[0]) for text in action.statuses]
    return Hit(
        action=action, amount=None, dice=dice, riders=riders, attacker=attacker, by_hand=by_hand
    )


def _open(book: Rulebook, hit: Hit, member: Member) -> Iterator[Effect]:
    """Everyone may read this roll's sums, so those with a foe's numbers go in notes for GMs."""
    for effect in landing(book, hit, member):
        if member.veiled and effect.why and not effect.for_gm:
            yield replace(effect, why="", told_why="")
            yield Effect(f"{member.name}: {effect.why}", for_gm=True)
        else:
            yield effect


def with_application(
    book: Rulebook,
    check: Check,
    dice: Sequence[int],
    attacker: Attacker | None,
    member: Member,
    way: Way,
    adjustment: int = 0,
) -> Check:
    """It follows each way in which the action can work, so that re-judging the roll carries it."""
    action = check.action
    assert action
    if way is Way.HEAL:
        action, attacker = replace(action, effect=Does.HEAL, statuses=(), cures=()), None
    if why := wasted(book, action, member):
        raise Refused(f"{why}.")
    if len(check.applied) >= MOST_APPLICATIONS:
        raise Refused(f"One roll can be applied {MOST_APPLICATIONS} times.")
    hit = replace(_hit(book, action, dice, attacker, way, adjustment), total_known=True)
    branches = tuple(
        replace(b, effects=tuple(_open(book, replace(hit, amount=b.effects[0].payout), member)))
        for b in check.branches
        if not set(b.outcomes) & set(FAILURES)
    )
    return replace(check, applied=(*check.applied, branches))


def with_alteration(
    book: Rulebook,
    check: Check,
    dice: Sequence[int],
    attacker: Attacker | None,
    member: Member,
    way: Way,
    adjustment: int = 0,
    *,
    met: int,
    held: bool = False,
) -> Check:
    """Lands the hit on a member anew, in place of however it landed before on the HP it `met`."""
    assert check.action
    theirs = (b for b in _landed(check, dice) if b.blow and b.blow.target == member.id)
    if (old := next(theirs, None)) is None:
        raise Refused(f"This did not hit {member.name}.", "to")
    parties = [member, attacker.me] if attacker else [member]
    before = {each.id: each.sheet if held else _without(each, old.effects) for each in parties}
    # It is due in full even if an earlier blow has since come to fell them.
    hp = min(max(met, 1), member.sheet.max_hp)
    before[member.id] = replace(before[member.id], hp=hp)
    hit = _hit(book, check.action, dice, attacker, way, adjustment)
    missed = {each.status for each in old.effects if not each.changes}
    riders = [rider for rider in hit.riders if rider.status.name not in missed]
    hit = replace(hit, amount=old.blow, riders=riders)
    effects = [each for each in landing(book, hit, member, before) if not each.reveals]
    effects += [each for each in old.effects if each.target not in before or each.reveals]
    new = replace(old, effects=tuple(effects))
    return replace(check, branches=tuple(new if b is old else b for b in check.branches))


def _without(member: Member, effects: Sequence[Effect]) -> Sheet:
    done = [change for each in effects if each.target == member.id for change in each.changes]
    return apply(member.sheet, undoing(member.sheet, done))[0]
