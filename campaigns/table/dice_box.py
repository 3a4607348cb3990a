"""Rolls plain dice into the timeline."""

from campaigns.models import Campaign
from characters.ledger.locking import Role, locked_campaign
from characters.models import Roll, Secrecy
from characters.models.campaign import User
from characters.rolls import dice
from characters.rolls.services import store
from rules.engine import dicebox


def roll_dice(
    user: User,
    campaign: Campaign,
    formula: str,
    *,
    reason: str = "",
    secrecy: str = Secrecy.OPEN,
) -> None:
    parts = dicebox.parse(formula)
    role = Role.GM if secrecy == Secrecy.UNSEEN else Role.MEMBER
    with locked_campaign(user, campaign, role) as fresh:
        check = dicebox.as_check(fresh.system.key, parts)
        roll = Roll(
            campaign=fresh,
            name=user.get_username()[:80],
            player_id=user.pk,
            roller=user,  # type: ignore[misc]
            reason=reason,
            secrecy=secrecy,
            dice=[dice.cast(sides) for sides in check.dice],
        )
        store(roll, check, dicebox.add_up(parts, roll.dice))
