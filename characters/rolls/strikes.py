"""Rolls an action, and the attacks that it brings on. All of it runs under the lock.

A second weapon's attack and a Follow Through are rolls of their own. Each `follows` the one made
before it, and its `Strike` names the one that brought it on.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from characters.ledger import dice
from characters.ledger.locking import characters_in, is_gm
from characters.models import Character, Roll, Secrecy
from characters.models.campaign import User
from characters.rolls.scenes import scene_with_targets
from characters.rolls.services import RollOptions, roll_prepared_locked
from rules.engine.actions.preparation import Preparation
from rules.engine.actions.repertoire import Repertoire
from rules.engine.actions.targets import chosen
from rules.engine.actions.throws import throw
from rules.engine.alterations.changes import Changes
from rules.engine.checks import Member, Strike
from rules.engine.errors import Refused
from rules.engine.odds import Outcome
from rules.engine.resolve import afford


def roll_plan_locked(
    actor: User,
    character: Character,
    plan: Preparation,
    members: Sequence[Member],
    how: RollOptions,
    reason: str,
    follows: Roll | None = None,
) -> Roll:
    if plan.scene.fighting and not how.secrecy and not plan.test.blind:
        how = replace(how, secrecy=Secrecy.OPEN)
    cast = partial(throw, plan, members, dice.cast, next(iter(how.typed), None))
    fields = {"use": plan.offer.key, "reason": reason, "follows": follows}
    return roll_prepared_locked(actor, character, plan.test, how, cast, **fields)


def strike_on_locked(
    actor: User, character: Character, made: Sequence[Roll], spent: Collection[str] = ()
) -> list[Roll]:
    """One action's rolls, with any that were still due and can be made.

    `spent` are the ids of those that earn no Follow Through, though they may be critical hits.
    """
    rolls, first = list(made), made[0]
    while due := _due(rolls, spent):
        key, strike = due
        scene = scene_with_targets(character, by_gm=is_gm(actor, character.campaign))
        try:
            offer = Repertoire(scene.book, scene.sheet, scene.day).offer(key)
            asked = actor.pk != character.owner_id
            plan = Preparation(scene, offer, asked=asked, pulled=strike.pulled, further=strike)
            members = chosen(scene, offer, strike.targets)
            afford(scene, plan.check(members))
        except Refused:
            break
        if scene.sheet.fallen or all(each.sheet.fallen for each in members):
            break
        how = RollOptions(secrecy=first.secrecy)
        reason = _earned_with(plan) if strike.earned and not character.npc else first.reason
        rolls.append(roll_plan_locked(actor, character, plan, members, how, reason, rolls[-1]))
    return rolls


def _earned_with(plan: Preparation) -> str:
    """The ability's name. Players are not told those of a foe."""
    return next((each.label for each in plan.attacker.strikes_with(Changes.FOLLOWS_THROUGH)), "")


def _due(rolls: list[Roll], spent: Collection[str]) -> tuple[str, Strike] | None:
    """The key of the next attack, and its place among the others."""
    strikes = [(each, each.prepared.strike) for each in rolls if each.prepared.strike]
    standing = [(each, strike) for each, strike in strikes if not each.voided]
    if not any(strike.earned for _, strike in standing):
        for each, strike in standing:
            if strike.follows_through and is_critical(each) and str(each.uuid) not in spent:
                return each.use, strike.brings(str(each.uuid), earned=True)
    for each, strike in standing:
        if strike.second_weapon and all(other.earned for _, other in strikes[1:]):
            return strike.second_weapon, strike.brings(str(each.uuid), earned=False)
    return None


def is_critical(roll: Roll) -> bool:
    return roll.verdict.outcome is Outcome.CRITICAL


def strike_on_after_rejudging(gm: User, roll: Roll) -> None:
    """Makes the attacks that its new outcome brings, against the sheets as they now stand."""
    if not (roll.prepared.strike and roll.character_id):
        return
    first = roll
    while first.follows:
        first = first.follows
    first.campaign = roll.campaign
    rolls, found = [first, *following(first)], characters_in(roll.campaign, [roll.character_id])
    if found and not any(each.unreadable for each in (*found, *rolls)):
        # Another strike whose Follow Through a GM has voided does not get it back.
        strikes = (each.prepared.strike for each in rolls)
        spent = {each.brought_by for each in strikes if each and each.earned} - {str(roll.uuid)}
        strike_on_locked(gm, found[0], rolls, spent)


def following(roll: Roll) -> list[Roll]:
    """The rolls that come after it, in order."""
    found = Roll.objects.filter(follows=roll).select_related("roller", "asker").first()
    if found is None:
        return []
    found.campaign = roll.campaign
    return [found, *following(found)]


def with_further_strikes(roll: Roll) -> list[Roll]:
    """An attack goes with those that it brought on. One with no `Strike` brought on the next."""
    found, before = {str(roll.uuid): roll}, roll
    for each in following(roll) if roll.prepared.action else ():
        strike = each.prepared.strike
        if (strike.brought_by if strike else str(before.uuid)) in found:
            found[str(each.uuid)] = each
        before = each
    return list(found.values())


def earned_by(roll: Roll) -> list[Roll]:
    """The Follow Throughs that its critical hit has given."""
    brought = with_further_strikes(roll)[1:] if roll.prepared.strike else []
    strikes = ((each, each.prepared.strike) for each in brought)
    return [each for each, s in strikes if s and s.earned and s.brought_by == str(roll.uuid)]
