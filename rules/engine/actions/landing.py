"""What an action does to one target, as payouts."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.actions.action import Action, Does
from rules.engine.actions.reading import status_of
from rules.engine.checks import Member
from rules.engine.effects import Adjustment, Effect, Payout
from rules.engine.names import spelling
from rules.engine.payouts import forecast
from rules.engine.rewards import HIGHEST_STATUS
from rules.engine.rulebook import Reward, Rulebook, Verb, What
from rules.engine.statistics import Values
from rules.engine.systems import SYSTEMS
from rules.engine.traits.fighting import received

AMOUNTS = {
    Does.PHYSICAL: "physical damage",
    Does.MAGICAL: "magical damage",
    Does.HEAL: "HP of healing",
    Does.MP: "MP restored",
    Does.REVIVE: "HP on revival",
}


def unaimed(action: Action) -> Reward:
    """Words for what its formula comes to, before it reaches anyone."""
    element = f", {action.element}" if action.element else ""
    text = f"{{amount}} {AMOUNTS.get(action.effect, 'in all')}{element}"
    return Reward(key="", what=What.WORDS, amount=action.formula, text=text)


def useless(does: Does, member: Member) -> str:
    """Why an amount would do nothing for someone, if so."""
    sheet, name = member.sheet, member.name
    if does is Does.MP:
        if not sheet.max_mp:
            return f"{name} has no MP to restore"
        return f"{name} has full MP" if sheet.mp == sheet.max_mp else ""
    if does and not sheet.max_hp:
        return f"{name} has no maximum HP on the sheet yet"
    if does is Does.REVIVE:
        return "" if sheet.fallen else f"{name} has not fallen"
    if does is Does.HEAL and sheet.fallen:
        return f"{name} has fallen, and must be revived first"
    return f"{name} is unhurt" if does is Does.HEAL and sheet.hp == sheet.max_hp else ""


def wasted(action: Action, member: Member) -> str:
    """Why all of an action that should help would do nothing for someone, if so."""
    if action.effect.harms or action.statuses or _cured(action, member):
        return ""
    if action.effect:
        return useless(action.effect, member)
    return f"{member.name} has no {' or '.join(action.cures)}" if action.cures else ""


def _cured(action: Action, member: Member) -> list[str]:
    held = member.sheet.statuses
    return [name for name in dict.fromkeys(spelling(c, held) for c in action.cures) if name in held]


def said(member: Member, text: str) -> Effect:
    return Effect(text, for_gm=member.secret)


def landing(
    book: Rulebook,
    action: Action,
    member: Member,
    amount: Payout | None,
    by_hand: Sequence[Adjustment] = (),
) -> list[Effect]:
    """Forecasts of its effects on a member. `amount` is its formula as it leaves whoever acts."""
    sheet, effects = member.sheet, []
    aimed = Payout(
        reward=Reward(key=""),
        words={"target": member.name},
        target=member.id,
        who=member.name,
        audience="gm" if member.secret else "all",
    )
    if amount and (why := useless(action.effect, member)):
        effects.append(said(member, why))
    elif amount and action.effect:
        does, part = action.effect, "mp" if action.effect is Does.MP else "hp"
        steps = SYSTEMS[book.system].combat.taken(book, sheet, Values(book, sheet), does, by_hand)
        reward = Reward(
            key="",
            verb=Verb.LOSE if does.harms else Verb.GAIN,
            what=What(part),
            amount=action.formula,
        )
        if does in (Does.HEAL, Does.MP):
            steps += received(book, sheet, part)
        if does is Does.REVIVE:
            reward = replace(reward, text="Revives {target} with {amount} HP")
            steps.append(Adjustment("at least 1", lowest=1))
        payout = replace(
            aimed,
            reward=reward,
            values=amount.values,
            first_die=amount.first_die,
            adjustments=(*amount.adjustments, *steps),
            label=part.upper(),
            part=part,
            found=getattr(sheet, part),
            highest=getattr(sheet, f"max_{part}"),
        )
        effects.append(forecast(payout))
    statuses = [(Verb.LOSE, name, 1) for name in _cured(action, member)]
    statuses += [(Verb.GAIN, *status_of(text)) for text in action.statuses]
    for verb, name, level in statuses:
        key = spelling(name, sheet.statuses)
        payout = replace(
            aimed,
            reward=Reward(key="", verb=verb, what=What.STATUS, amount=str(level)),
            label=key,
            part="statuses",
            key=key,
            found=sheet.statuses.get(key),
            highest=HIGHEST_STATUS,
        )
        effects.append(forecast(payout))
    return effects
