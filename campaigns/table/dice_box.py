"""Rolls a formula into the timeline, as a character or as oneself."""

from uuid import UUID

from campaigns.models import Campaign
from characters.ledger import dice
from characters.ledger.locking import Role, characters_in, locked_campaign, require_player
from characters.models import Character, Roll, Secrecy
from characters.models.campaign import User
from characters.rolls.services import store
from rules.engine import dicebox
from rules.engine.errors import Refused
from rules.engine.formulas import Spread, parse, spread_of
from rules.engine.names import LONGEST_NAME
from rules.engine.statistics import Values


def roll_dice(
    user: User,
    campaign: Campaign,
    formula: str,
    *,
    character: UUID | None = None,
    reason: str = "",
    secrecy: str = Secrecy.OPEN,
) -> None:
    parsed = parse(formula)
    role = Role.GM if secrecy == Secrecy.UNSEEN else Role.MEMBER
    with locked_campaign(user, campaign, role) as fresh:
        who = _played_by(user, fresh, character)
        values = dicebox.values_for(parsed, _values_of(who))
        check = dicebox.as_check(fresh.system.key, parsed, values)
        roll = Roll(
            campaign=fresh,
            character=who,
            name=who.public_name if who else user.get_username()[:LONGEST_NAME],
            player_id=who.owner_id if who else user.pk,
            roller=user,  # type: ignore[misc]
            reason=reason,
            secrecy=secrecy,
            # With the dice, the total would give an NPC's values away.
            hidden=bool(who and who.npc and values),
            dice=[dice.cast(sides) for sides in check.dice],
        )
        store(roll, check, dicebox.add_up(parsed, values, roll.dice))


def spread(user: User, campaign: Campaign, formula: str, character: UUID | None) -> Spread:
    """What `roll_dice` could come to."""
    parsed, who = parse(formula), _played_by(user, campaign, character)
    return spread_of(parsed, dicebox.values_for(parsed, _values_of(who)))


def _values_of(character: Character | None) -> Values | None:
    return Values(character.campaign.book, character.sheet) if character else None


def _played_by(user: User, campaign: Campaign, pk: UUID | None) -> Character | None:
    if pk is None:
        return None
    found = characters_in(campaign, [pk])
    if not found:
        raise Refused("That character is no longer in this campaign.", "character")
    require_player(user, found[0])
    return found[0]
