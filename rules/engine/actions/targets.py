"""Whom an action is any use to, and its amount as a payout on one of them."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine import statuses
from rules.engine.actions.action import Action, Does, Targets
from rules.engine.actions.damage import Taken
from rules.engine.actions.repertoire import Offer
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import effects
from rules.engine.checks import Member, Scene
from rules.engine.effects import Effect, Payout
from rules.engine.errors import Refused
from rules.engine.rulebook import Reward, Rulebook, Verb, What
from rules.engine.statuses.changes import key_on
from rules.engine.statuses.texts import Given, with_chance
from rules.engine.systems import SYSTEMS
from rules.engine.wording import listed

AMOUNTS = {
    Does.PHYSICAL: "physical damage",
    Does.MAGICAL: "magical damage",
    Does.HEAL: "HP of healing",
    Does.MP: "MP restored",
    Does.REVIVE: "HP on revival",
}


def chosen(scene: Scene, offer: Offer, targets: Sequence[str]) -> list[Member]:
    action = offer.action
    if not action.usable.allows(fighting=scene.fighting):
        raise Refused(f"{action.name} can be used only {action.usable}.")
    members = [member for member in scene.party if member.id in targets]
    if len(members) < len(set(targets)):
        where = "fight" if scene.fighting else "party"
        raise Refused(f"Choose someone who is in the {where}.", "targets")
    if action.targets is Targets.SELF and [each.id for each in members] != [scene.me]:
        raise Refused(f"{action.name} works only on whoever uses it.", "targets")
    if action.targets is Targets.ONE and len(members) > 1:
        raise Refused(f"{action.name} takes one target.", "targets")
    most = SYSTEMS[scene.book.system].combat.largest_group(scene.book)
    if most and len(members) > most:
        raise Refused(f"A group is at most {most}.", "targets")
    if not members and offer.must_be_aimed:
        raise Refused(f"Choose whom {action.name} is for.", "targets")
    reasons = [wasted(scene.book, action, member) for member in members]
    if reasons and all(reasons):
        why = reasons[0] if len(reasons) == 1 else "None of them needs it"
        raise Refused(f"{why}, so {action.name} would be wasted.", "targets")
    return members


def is_undead(book: Rulebook, member: Member) -> bool:
    return not member.sheet.fallen and bool(effects(book, member.sheet, Changes.HEALING_HURTS))


def useless(book: Rulebook, does: Does, member: Member) -> str:
    """Why an amount would do nothing for someone, if so."""
    sheet, name = member.sheet, member.name
    if does is Does.MP:
        if member.veiled and member.in_fight:
            return ""
        if not sheet.max_mp:
            return f"{name} has no MP to restore"
        return f"{name} has full MP" if sheet.mp == sheet.max_mp else ""
    if does and not sheet.max_hp:
        return f"{name} has no maximum HP on the sheet yet"
    if does.harms:
        return f"{name} has fallen already" if sheet.fallen else ""
    if not does or is_undead(book, member):
        return ""
    if does is Does.REVIVE:
        return "" if sheet.fallen else f"{name} has not fallen"
    if sheet.fallen:
        return f"{name} has fallen, and must be revived first"
    return f"{name} is unhurt" if sheet.hp == sheet.max_hp else ""


def wasted(book: Rulebook, action: Action, member: Member) -> str:
    """Why all of an action would do nothing to someone, if so."""
    if action.effect.harms:
        # Somebody else may have felled the target while this was being chosen.
        gone = member.in_fight and member.sheet.fallen
        return useless(book, action.effect, member) if gone else ""
    given = [with_chance(book, text)[0] for text in action.statuses]
    if statuses.cured(book, member.sheet, action.cures) or _gains_any(book, member, given):
        return ""
    if action.effect:
        return useless(book, action.effect, member)
    if given:
        return f"{member.name} already has {listed(each.name for each in given)}"
    return f"{member.name} has no {' or '.join(action.cures)}" if action.cures else ""


def _gains_any(book: Rulebook, member: Member, given: list[Given]) -> bool:
    """Whether any is new to it, or stronger or longer than it has. An immunity is not told."""
    sheet = member.sheet
    return any(
        key_on(book, sheet, each.name) not in sheet.statuses
        or statuses.gained(book, sheet, *each).changes
        for each in given
    )


def unaimed(action: Action) -> Reward:
    """Words for what its formula comes to, before it reaches anyone."""
    element = f", {action.element}" if action.element else ""
    text = f"{{amount}} {AMOUNTS.get(action.effect, 'in all')}{element}"
    return Reward(key="", what=What.WORDS, amount=action.formula, text=text)


def aimed(action: Action, member: Member, amount: Payout, taken: Taken) -> Payout:
    part = "mp" if action.effect is Does.MP else "hp"
    reward = Reward(
        key="",
        verb=Verb.LOSE if taken.hurts else Verb.GAIN,
        what=What(part),
        amount=amount.reward.amount,
        text="Revives {target} with {amount} HP" * (action.effect is Does.REVIVE),
    )
    return replace(
        amount,
        reward=reward,
        words={"target": member.name},
        target=member.id,
        who=member.name,
        adjustments=amount.adjustments if amount.failed else tuple(taken.steps),
        label=part.upper(),
        part=part,
        found=getattr(member.sheet, part),
        highest=getattr(member.sheet, f"max_{part}"),
    )


def stopped(member: Member, action: Action, taken: Taken) -> Effect:
    what = "takes no damage" if action.effect.harms else "regains nothing"
    return Effect(f"{member.name} {what}", why=taken.stopped_by)
