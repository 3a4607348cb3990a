"""Rolls one of a character's actions."""

from collections.abc import Sequence
from dataclasses import replace

from characters.items.inventory import lasting
from characters.ledger.locking import is_gm, locked_character
from characters.models import Character, Roll, Secrecy
from characters.models.campaign import User
from characters.rolls.scenes import has_daily_limit, scene_of, tried_today
from characters.rolls.services import RollOptions, roll_prepared_locked
from rules.engine.actions.listing import Offer, Repertoire
from rules.engine.actions.preparing import prepare_action, usual_targets
from rules.engine.checks import Scene


def offer_of(character: Character, key: str) -> Offer:
    campaign = character.campaign
    offer = Repertoire(campaign.book, character.sheet, campaign.day).offer(key)
    made_to_last = offer.item and offer.uses_up and lasting({offer.item_key: offer.item})
    return replace(offer, kept=True) if made_to_last else offer


def scene_with_targets(character: Character, *, by_gm: bool) -> Scene:
    """Only a GM knows which NPCs there are."""
    limited = has_daily_limit(character.campaign.book.skills.values())
    tried = tried_today(character.campaign) if limited else None
    return scene_of(character, tried=tried, party=True, npcs=by_gm)


def roll_action(
    actor: User,
    character: Character,
    key: str,
    targets: Sequence[str] | None,
    how: RollOptions,
    reason: str = "",
) -> list[Roll]:
    """With None for `targets`, it has those that one tap gives it."""
    with locked_character(actor, character) as character:
        offer = offer_of(character, key)
        scene = scene_with_targets(character, by_gm=is_gm(actor, character.campaign))
        aimed = usual_targets(scene, offer) if targets is None else targets
        check = prepare_action(scene, offer, aimed, asked=actor.pk != character.owner_id)
        hidden = any(each.veiled for each in scene.party if each.id in (scene.me, *aimed))
        if scene.fighting and not how.secrecy and not check.blind:
            how = replace(how, secrecy=Secrecy.OPEN)
        fields = {"use": key, "reason": reason, "hidden": hidden}
        return [roll_prepared_locked(actor, character, scene, check, how, **fields)]
