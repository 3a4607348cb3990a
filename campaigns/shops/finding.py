"""Looking for what a shop does not show: an Availability roll, or a Trade check in its place."""

from collections.abc import Iterable
from fractions import Fraction
from uuid import UUID

from campaigns.models import Offer, Shop
from campaigns.shops.exchanges import locked_trader
from campaigns.shops.services import log_change
from campaigns.shops.stock import offers_of, require_open
from characters.ledger import dice
from characters.ledger.locking import is_gm
from characters.models import Character, Roll, Secrecy
from characters.models.campaign import User
from characters.models.formats import ITEM
from characters.rolls.scenes import scene_of
from characters.rolls.services import RollOptions, new_roll, roll_locked, store
from rules.engine.catalogue import Ware
from rules.engine.checks import Attempt
from rules.engine.errors import Refused
from rules.engine.names import fold
from rules.engine.resolve import prepare, target_of
from rules.engine.rulebook import Rulebook
from rules.engine.shops import AVAILABILITY_DIE, availability_roll, obtainable


def findable(book: Rulebook, shop: Shop, offers: Iterable[Offer]) -> dict[str, Ware]:
    """By key. The party gets one try at each."""
    settled = {fold(offer.item.name) for offer in offers}
    return {w.key: w for w in obtainable(book, shop.kinds) if fold(w.name) not in settled}


def trade_chance(character: Character) -> Fraction | None:
    """None if the system has no such check, or the character may not try it."""
    try:
        check = prepare(scene_of(character), Attempt(skill=character.system.trade_skill))
    except Refused:
        return None
    return target_of(check).chance


def look_for(
    actor: User, character: Character, shop_pk: UUID, key: str, *, trade: bool, accepted: str = ""
) -> Offer:
    with locked_trader(actor, character) as character:
        shop = require_open(character.campaign, shop_pk)
        ware = findable(character.campaign.book, shop, offers_of(shop)).get(key)
        if ware is None:
            raise Refused("That has been looked for here already, or cannot be found here.")
        offer = shop.offers.create(
            item_data=ITEM.dump(ware.item()),
            roll=_trade(actor, character, ware, accepted)
            if trade
            else _ask(actor, character, ware),
            price=None if trade else ware.price,
            haggled=trade,
        )
        log_change(actor, shop)
        return offer


def _ask(actor: User, character: Character, ware: Ware) -> Roll:
    roll = new_roll(actor, character, dice=[dice.cast(AVAILABILITY_DIE)])
    store(roll, *availability_roll(character.campaign.book, ware, roll.dice[0]))
    return roll


def _trade(actor: User, character: Character, ware: Ware, accepted: str) -> Roll:
    skill, campaign = character.system.trade_skill, character.campaign
    # The roll would answer the request, and the shop would then show a result that may be secret.
    if any(ask.is_for(skill) for ask in campaign.open_asks(character.pk)):
        raise Refused("The GM has asked for a roll of that skill. Make that one first.")
    attempt = Attempt(skill=skill, reason=f"Looking for {ware.name}")
    how = RollOptions(secrecy=Secrecy.OPEN, accepted=accepted)
    return roll_locked(actor, character, attempt, how, by_gm=is_gm(actor, campaign))[0]
