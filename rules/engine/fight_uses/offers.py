"""Uses out of turn: which of them a blow or a status offers, and the check that takes one up."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from rules.engine.actions.action import Action, Does
from rules.engine.actions.combat import SIDES
from rules.engine.actions.preparation import Preparation
from rules.engine.actions.repertoire import ATTACK, Offer, Repertoire
from rules.engine.actions.texts import needs_target
from rules.engine.changes import Change, apply, moved
from rules.engine.checks import Attempt, Check, Member, Scene
from rules.engine.effects import Effect, on_success
from rules.engine.fight_uses.rows import COUNTERS, OFFERED, InFight, status_names
from rules.engine.names import fold, key_of, specialisation_of
from rules.engine.resolve import prepare, skill_use_of
from rules.engine.rulebook import Rulebook, Use
from rules.engine.rulings import Ruling
from rules.engine.sheet import Sheet
from rules.engine.systems import SYSTEMS

DAMAGE = "damage"
"""The key of the input by which a use's rows deal a blow's damage in its place."""


@dataclass(frozen=True, kw_only=True)
class Blow:
    """What an action, or a status at the end of a round, did to one combatant."""

    victim: str
    damage: int
    changes: tuple[Change, ...]
    """Those that came of the damage: the HP, and the statuses that it ended."""
    action: Action | None = None
    hostile: bool = False
    """Whether the action was the other side's."""
    alone: bool = True
    """Whether nobody else was hurt by it."""
    status: str = ""


def _losses(changes: Iterable[Change]) -> tuple[Change, ...]:
    return tuple(
        each
        for each in changes
        if each.field in ("hp", "mp") or (each.field in ("statuses", "timers") and not each.after)
    )


def tick_of(victim: str, status: str, changes: Iterable[Change]) -> Blow:
    lost = _losses(changes)
    return Blow(victim=victim, damage=max(-moved(lost), 0), changes=lost, status=status)


def blows_of(action: Action, effects: Iterable[Effect], by: str, foes: set[str]) -> list[Blow]:
    """One for each of the others whom a roll hurt. `foes` are the ids on one side."""
    by_victim: dict[str, list[Effect]] = {}
    for effect in effects:
        if effect.target not in ("", by):
            by_victim.setdefault(effect.target, []).append(effect)
    dealt = {victim: sum(map(_damage, own)) for victim, own in by_victim.items()}
    hurt = [victim for victim, damage in dealt.items() if damage and action.effect.harms]
    return [
        Blow(
            victim=victim,
            damage=dealt[victim],
            changes=_losses(change for each in by_victim[victim] for change in each.changes),
            action=action,
            hostile=(victim in foes) != (by in foes),
            alone=len(hurt) == 1,
        )
        for victim in hurt
    ]


def _damage(effect: Effect) -> int:
    """All that was dealt, although there may have been less HP to lose."""
    lost = -sum(min(each.amount or 0, 0) for each in effect.changes if each.field == "hp")
    return max(effect.amount, lost) if lost else 0


def offered_use(book: Rulebook, ref: str, key: str) -> Use | None:
    return use_playing(OFFERED, book, ref, key)


def use_playing(parts: Collection[str], book: Rulebook, ref: str, key: str) -> Use | None:
    """That use of that skill, if it plays one of those parts in a fight."""
    skill = book.skills.get(key_of(ref))
    uses = (use for use in (skill.uses if skill else ()) if not use.retired)
    return next((use for use in uses if use.key == key and use.in_fight in parts), None)


def is_offered(use: Use, blow: Blow, holder: Member, victim: Member) -> bool:
    action, own = blow.action, holder.id == victim.id
    if use.support and use.support not in map(key_of, holder.sheet.support):
        return False
    if action is None:
        named = map(fold, status_names(use.statuses))
        return use.in_fight == InFight.TICK and own and fold(blow.status) in named
    physical = action.effect is Does.PHYSICAL
    match use.in_fight:
        case InFight.COUNTER:
            return own and blow.hostile and physical
        case InFight.COUNTER_TECH:
            return own and blow.hostile
        case InFight.MIRROR:
            return own and blow.hostile and bool(action.mp or not physical)
        case InFight.COVER:
            ally = not own and holder.foe == victim.foe
            # Damage that goes by an NPC's own numbers is not told, and so cannot be taken over.
            untold = victim.veiled and needs_target(action)
            return ally and blow.hostile and physical and blow.alone and not untold
        case InFight.ELEMENT:
            return (
                own and bool(action.element) and fold(action.element) in _picks(use, holder.sheet)
            )
    return False


def _picks(use: Use, sheet: Sheet) -> Iterator[str]:
    return (fold(specialisation_of(pick)) for pick in sheet.support if key_of(pick) == use.support)


def strikes(scene: Scene, use: Use, hit_by: Action | None) -> list[Offer]:
    """The actions with which a counter can strike back."""
    if use.in_fight == InFight.MIRROR and hit_by:
        return [Offer(InFight.MIRROR, InFight.MIRROR, hit_by)]
    if use.in_fight == InFight.COUNTER_TECH:
        written = Repertoire(scene.book, scene.sheet, scene.day).written
        return [each for each in written if not each.helps(scene.book)]
    attack = use.in_fight == InFight.COUNTER and plain_attack(scene)
    return [attack] if attack else []


def plain_attack(scene: Scene) -> Offer | None:
    repertoire = Repertoire(scene.book, scene.sheet, scene.day)
    plain = (each for each in repertoire.written if each.action.is_plain_attack)
    return repertoire.pinned(ATTACK) or next(plain, None)


def strike_after(use: Use, strike: Offer, *, passed: bool) -> Offer | None:
    """A pass is what triggers a normal attack. A Tech goes ahead anyway, and a pass pays for it."""
    if use.in_fight == InFight.COUNTER:
        return strike if passed else None
    return replace(strike, action=replace(strike.action, mp=0, gil=0)) if passed else strike


def repriced(scene: Scene, made: Check, strike: Offer) -> Check | None:
    """A strike that has been made, now free or now paid for. None if it is that already."""
    assert made.action
    if bool(made.action.costs) == bool(strike.action.costs):
        return None
    action = replace(made.action, mp=strike.action.mp, gil=strike.action.gil)
    bare = Preparation(scene, replace(strike, action=action)).check([])
    # Its costs lead, and what it was certain to do follows.
    rest = made.upfront[len(made.needs) + bool(made.price) :]
    upfront = (*bare.upfront, *rest)
    return replace(made, action=action, price=bare.price, needs=bare.needs, upfront=upfront)


def trigger_chance(scene: Scene, use: Use) -> Check | None:
    """The flat chance for which a normal Counter's check may stand in, if the system has one."""
    percent = SYSTEMS[scene.book.system].turn_order.trigger_percent(scene.book, use)
    if use.in_fight != InFight.COUNTER or percent >= SIDES:
        return None
    flat = Offer(use.key, use.key, Action(name=use.name, check=str(percent)))
    return replace(Preparation(scene, flat).test, rulings=(Ruling.OFFERS,))


def answering(scene: Scene, attempt: Attempt, blow: Blow, source: str) -> Check:
    """The blow is taken back on a pass, or else at once if the use's rows deal its damage.

    `source` is the id of its roll or tick.
    """
    use = skill_use_of(scene, attempt).use
    victim = next(each for each in scene.party if each.id == blow.victim)
    restored, back = _taken_back(victim.sheet, () if use.in_fight in COUNTERS else blow.changes)
    undone = Effect("", back, victim.id, takes_back=source)
    if use.in_fight in COUNTERS or not any(row.key == DAMAGE for row in use.inputs):
        check = prepare(scene, attempt)
        kept = replace(undone, text=f"{victim.name} is unharmed by it", told=True)
        check = replace(check, branches=(*check.branches, *[on_success(kept)] * bool(back)))
    else:
        own = victim.id == scene.me
        before = replace(scene, sheet=restored) if own else scene
        check = prepare(before, replace(attempt, answers={DAMAGE: blow.damage}))
        text = "This check decides the damage" if own else f"Takes the blow for {victim.name}"
        # Naming the roller as its target keeps the rows, which found the HP back, from adding it.
        check = replace(check, upfront=(replace(undone, text=text), *check.upfront))
    rulings = (each for each in check.rulings if each is not Ruling.DAMAGE)
    return replace(check, rulings=(*rulings, Ruling.OFFERS))


def _taken_back(sheet: Sheet, changes: tuple[Change, ...]) -> tuple[Sheet, tuple[Change, ...]]:
    """As far as the sheet has room: HP up to its maximum, and statuses that it lacks."""
    inverse = (each.inverse() for each in reversed(changes))
    wanted = [each for each in inverse if not (each.key and each.key in sheet.statuses)]
    restored, steps = apply(sheet, wanted)
    return restored, tuple(step.made for step in steps if step.found != step.left)
