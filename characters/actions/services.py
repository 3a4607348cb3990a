"""Rolls one of a character's actions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from characters.items.inventory import lasting
from characters.ledger import dice
from characters.ledger.locking import is_gm, locked_character
from characters.models import Character, Roll, Secrecy
from characters.models.campaign import Fighter, User
from characters.rolls.scenes import has_daily_limit, scene_of, tried_today
from characters.rolls.services import RollOptions, roll_prepared_locked
from rules.engine.actions.preparation import Preparation, usual_targets
from rules.engine.actions.repertoire import Offer, Repertoire
from rules.engine.actions.targets import chosen
from rules.engine.actions.throws import throw
from rules.engine.alterations.changes import Changes
from rules.engine.checks import Member, Scene
from rules.engine.errors import Refused
from rules.engine.odds import Outcome
from rules.engine.resolve import afford


def offer_of(character: Character, key: str) -> Offer:
    campaign = character.campaign
    offer = Repertoire(campaign.book, character.sheet, campaign.day).offer(key)
    made_to_last = offer.item and offer.uses_up and lasting({offer.item_key: offer.item})
    return replace(offer, kept=True) if made_to_last else offer


def scene_with_targets(
    character: Character, *, by_gm: bool, fighters: Sequence[Fighter] = ()
) -> Scene:
    """Only a GM knows which NPCs there are."""
    limited = has_daily_limit(character.campaign.book.skills.values())
    tried = tried_today(character.campaign) if limited else None
    return scene_of(character, tried=tried, party=True, npcs=by_gm, fighters=fighters)


def roll_action(
    actor: User,
    character: Character,
    key: str | Offer,
    targets: Sequence[str] | None,
    how: RollOptions,
    reason: str = "",
    *,
    pulled: bool = False,
) -> list[Roll]:
    """With None for `targets`, it has those that one tap gives it. A counter brings its `Offer`.

    A second weapon's attack, and one that a critical hit gives, are further rolls.
    """
    with locked_character(actor, character) as character:
        by_gm, asked = is_gm(actor, character.campaign), actor.pk != character.owner_id
        waiting, typed, followed = [key], list(how.typed), False
        rolls: list[Roll] = []
        while waiting:
            try:
                key = waiting.pop(0)
                offer = key if isinstance(key, Offer) else offer_of(character, key)
                scene = scene_with_targets(character, by_gm=by_gm)
                targets = usual_targets(scene, offer) if targets is None else targets
                plan = Preparation(scene, offer, asked=asked, pulled=pulled)
                members = chosen(scene, offer, targets)
                afford(scene, plan.check(members))
            except Refused:
                if not rolls:
                    raise
                break
            if rolls and (scene.sheet.fallen or all(each.sheet.fallen for each in members)):
                break
            how = replace(how, typed=(typed.pop(0),) if typed else ())
            roll = _roll(actor, character, plan, members, how, reason, next(reversed(rolls), None))
            if members and not rolls and plan.attacker.second_weapon:
                waiting.append(plan.attacker.second_weapon)
            critical = members and roll.verdict.outcome is Outcome.CRITICAL
            if critical and not followed and plan.attacker.strikes_with(Changes.FOLLOWS_THROUGH):
                waiting, followed = [offer.key, *waiting], True
            rolls.append(roll)
        return rolls


def _roll(
    actor: User,
    character: Character,
    plan: Preparation,
    members: Sequence[Member],
    how: RollOptions,
    reason: str,
    follows: Roll | None,
) -> Roll:
    if plan.scene.fighting and not how.secrecy and not plan.test.blind:
        how = replace(how, secrecy=Secrecy.OPEN)
    cast = partial(throw, plan, members, dice.cast, next(iter(how.typed), None))
    fields = {"use": plan.offer.key, "reason": reason, "follows": follows}
    return roll_prepared_locked(actor, character, plan.test, how, cast, **fields)
