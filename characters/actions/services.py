"""Rolls one of a character's actions."""

from collections.abc import Sequence
from dataclasses import replace

from characters.items.inventory import lasting
from characters.ledger.locking import is_gm, locked_character
from characters.models import Character, Roll
from characters.models.campaign import User
from characters.rolls.scenes import scene_with_targets
from characters.rolls.services import RollOptions
from characters.rolls.strikes import roll_plan_locked, strike_on_locked
from rules.engine.actions.preparation import Preparation, usual_targets
from rules.engine.actions.repertoire import Offer, Repertoire
from rules.engine.actions.targets import chosen
from rules.engine.resolve import afford


def offer_of(character: Character, key: str) -> Offer:
    campaign = character.campaign
    offer = Repertoire(campaign.book, character.sheet, campaign.day).offer(key)
    made_to_last = offer.item and offer.uses_up and lasting({offer.item_key: offer.item})
    return replace(offer, kept=True) if made_to_last else offer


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
        offer = key if isinstance(key, Offer) else offer_of(character, key)
        scene = scene_with_targets(character, by_gm=is_gm(actor, character.campaign))
        plan = Preparation(scene, offer, asked=actor.pk != character.owner_id, pulled=pulled)
        members = chosen(scene, offer, usual_targets(scene, offer) if targets is None else targets)
        afford(scene, plan.check(members))
        first = roll_plan_locked(actor, character, plan, members, how, reason)
        return strike_on_locked(actor, character, [first])
