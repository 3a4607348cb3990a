"""What an action would do to each of some targets, as far as a viewer may know."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.actions.action import Does
from rules.engine.actions.damage import in_plain_sight, taken
from rules.engine.actions.preparation import Preparation
from rules.engine.actions.repertoire import Offer
from rules.engine.actions.targets import aimed, is_undead, wasted
from rules.engine.actions.texts import needs_target
from rules.engine.checks import Member, Scene
from rules.engine.effects import Payout
from rules.engine.errors import Refused
from rules.engine.odds import Target
from rules.engine.payouts import reach
from rules.engine.resolve import target_of
from rules.engine.wording import number, percent


@dataclass(frozen=True)
class Preview:
    member: Member
    target: Target | None = None
    """None if it always works, or if the viewer is kept from the odds."""
    amount: str = ""
    """Of an ordinary hit, such as "11–22 damage"."""
    notes: tuple[str, ...] = ()
    """What else bears on it, such as a weakness or a status that it may give."""
    obstacle: str = ""
    """Why it cannot be aimed at this one alone."""

    @property
    def chance(self) -> str:
        return percent(self.target.chance) if self.target else ""


def preview(
    scene: Scene,
    offer: Offer,
    targets: Sequence[str],
    *,
    for_gm: bool,
    group: bool = False,
    pulled: bool = False,
) -> list[Preview]:
    """Each as the only target, or with `group` as one of several."""
    plan, found = None, []
    for member in (each for each in scene.party if each.id in targets):
        try:
            plan = plan or Preparation(scene, offer, pulled=pulled)
            found.append(_preview(plan, member, for_gm=for_gm, group=group))
        except Refused as refusal:
            found.append(Preview(member, obstacle=str(refusal)))
    return found


def _preview(plan: Preparation, member: Member, *, for_gm: bool, group: bool) -> Preview:
    if why := wasted(plan.book, plan.action, member):
        return Preview(member, obstacle=why)
    known = for_gm or not member.veiled
    mirror = plan.attacker.turned_by(member)
    if mirror and (known or mirror in member.sheet.statuses):
        return Preview(member, amount="Bounces off", notes=(mirror,))
    amount, notes = _amount(plan, member, known=known, group=group)
    notes += [plan.prospect(r, member, known=known) for r in plan.riders if not r.needs_critical]
    notes += ["Strikes twice"] * bool(plan.attacker.second_weapon)
    shown = plan.test.tested and (for_gm or not member.hides_odds)
    return Preview(member, target_of(plan.against(member)) if shown else None, amount, tuple(notes))


def _amount(
    plan: Preparation, member: Member, *, known: bool, group: bool
) -> tuple[str, list[str]]:
    action, own = plan.action, plan.amount(member, critical=False, group=group)
    if own is None or not action.effect or (needs_target(action) and not known):
        return "", []
    if not known:
        armoured = action.effect in plan.attacker.system.combat.armours
        seen = in_plain_sight(plan.book, member.sheet, action.effect, own)
        notes = [step.label for step in seen.adjustments if step not in own.adjustments]
        words = _worded(seen, action.effect, hurts=action.effect.harms)
        return words, ["before armour"] * armoured + notes
    if action.effect is Does.REVIVE and is_undead(plan.book, member):
        return "May fell it", []
    found = taken(plan.values(member), action, own.adjustments, plan.attacker)
    if found.stopped_by:
        return "No effect", [found.stopped_by]
    notes = [step.label for step in found.steps if step.percent or step.note]
    notes = [each for each in notes if each not in {step.label for step in own.adjustments}]
    words = _worded(aimed(action, member, own, found), action.effect, hurts=found.hurts)
    return words, notes + [found.unknown] * bool(found.unknown)


def _worded(payout: Payout, does: Does, *, hurts: bool) -> str:
    ends = reach(payout)
    span = "–".join(map(number, dict.fromkeys((ends.lowest, ends.highest))))
    return f"{span} damage" if hurts else f"+{span} {'MP' if does is Does.MP else 'HP'}"
