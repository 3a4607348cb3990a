"""The steps from what leaves whoever acts to what one target takes or regains."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rules.engine import statuses
from rules.engine.actions.action import Action, Does
from rules.engine.actions.attacker import Attacker, strongest, summed
from rules.engine.actions.combat import statistic
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import Alteration, about, effects
from rules.engine.alterations.names import plain
from rules.engine.effects import Adjustment, Payout
from rules.engine.formulas import name_key
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.statistics import Values
from rules.engine.systems import SYSTEMS
from rules.engine.traits.combat import received

_SHARE = re.compile(r"target(max)?hp")
_REACTIONS = (Changes.ABSORBS, Changes.NO_DAMAGE, Changes.REACTION)
"""The best for the target comes first."""


@dataclass(frozen=True)
class Taken:
    steps: list[Adjustment] = field(default_factory=list)
    hurts: bool = False
    stopped_by: str = ""
    """What makes it come to nothing."""
    unknown: str = ""
    """A reaction whose factor the rulebook lacks."""


def is_share(action: Action) -> bool:
    """Whether it goes by the target's own HP."""
    return bool(_SHARE.search(name_key(action.formula)))


def taken(
    values: Values,
    action: Action,
    own: Sequence[Adjustment],
    attacker: Attacker | None = None,
    by_hand: Sequence[Adjustment] = (),
    *,
    armoured: bool = True,
) -> Taken:
    """`values` are the target's, and the `own` steps are those of whoever acts."""
    if not action.effect.harms:
        return _restored(values.book, values.sheet, action.effect, [*own, *by_hand])
    book, sheet, combat = values.book, values.sheet, values.system.combat
    if proof := about(effects(book, sheet, Changes.NO_DAMAGE), action.effect):
        return Taken(stopped_by=proof[0].label)
    changes, reaction = _reaction(book, sheet, action.element)
    if reaction and changes is Changes.NO_DAMAGE:
        return Taken(stopped_by=reaction.label)
    if is_share(action) and (gravity := statuses.status_for(book, Changes.SHARE)):
        steps = [*by_hand, *combat.limits(book)]
        return Taken(steps, hurts=True, stopped_by=statuses.immune(book, sheet, gravity))

    unknown = reaction.label if reaction and not reaction.formula else ""
    steps = [step for step in own if step.highest is None]
    if attacker and sheet.category:
        steps += summed(strongest(about(attacker.strikes_with(Changes.KILLER), sheet.category)))
    steps += summed(about(effects(book, sheet, Changes.EXPOSED), action.effect))
    if reaction and changes is Changes.REACTION and not unknown:
        steps += summed([reaction])
    steps += _armour(values, action.effect, attacker) if armoured else []
    unlimited = bool(attacker and attacker.has(Changes.NO_DAMAGE_LIMIT))
    last = [*by_hand, *combat.limits(book, unlimited=unlimited)]
    last += [step for step in own if step.highest is not None]
    if reaction and changes is Changes.ABSORBS:
        if unknown:
            return Taken(stopped_by=reaction.label, unknown=unknown)
        absorbed = Adjustment(reaction.label, percent=reaction.amount - 100, note=True)
        return Taken([*steps, absorbed, *last])
    guards = about(effects(book, sheet, Changes.GUARD), action.effect)
    steps += [Adjustment(each.label, percent=each.amount) for each in guards]
    return Taken([*steps, *last], hurts=True, unknown=unknown)


def in_plain_sight(book: Rulebook, sheet: Sheet, does: Does, amount: Payout) -> Payout:
    """Before armour, as far as those can tell who see only the target's statuses."""
    exposed = about(effects(book, sheet, Changes.EXPOSED), does) if does.harms else []
    steps = (*amount.adjustments, *summed([e for e in exposed if e.status]))
    return replace(amount, adjustments=tuple(sorted(steps, key=lambda s: s.highest is not None)))


def _reaction(book: Rulebook, sheet: Sheet, element: str) -> tuple[Changes, Alteration | None]:
    """The best one counts, but a weakness that is a status overrides all that are not."""
    found = [
        (changes, each)
        for changes in (_REACTIONS if element else ())
        for each in sorted(effects(book, sheet, changes), key=lambda each: each.amount)
        if plain(each.subject) == plain(element)
    ]
    if any(kind is Changes.REACTION and each.status and each.amount > 0 for kind, each in found):
        found = [(changes, each) for changes, each in found if each.status]
    return found[0] if found else (Changes.REACTION, None)


def _armour(values: Values, does: Does, attacker: Attacker | None) -> list[Adjustment]:
    name = values.system.combat.armours.get(does)
    if not name:
        return []
    armour = Adjustment(name, amount=-statistic(values, name))
    for each in strongest(attacker.strikes_with(Changes.PIERCES)) if attacker else ():
        left = -armour.amount * max(100 - each.amount, 0) // 100
        armour = replace(armour, label=f"{name} after {each.label}", amount=-left)
    return [armour]


def _restored(book: Rulebook, sheet: Sheet, does: Does, steps: list[Adjustment]) -> Taken:
    if barred := effects(book, sheet, Changes.NO_HEALING):
        return Taken(stopped_by=barred[0].label)
    if does is Does.REVIVE:
        return Taken([*steps, Adjustment("at least 1", lowest=1)])
    if does is Does.HEAL and (undead := effects(book, sheet, Changes.HEALING_HURTS)):
        limits = SYSTEMS[book.system].combat.limits(book)
        return Taken([*steps, Adjustment(undead[0].label, note=True), *limits], hurts=True)
    return Taken([*steps, *received(book, sheet, "mp" if does is Does.MP else "hp")])
