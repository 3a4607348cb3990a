"""Grants a level to some of the party."""

from collections.abc import Collection, Sequence
from uuid import UUID

from campaigns.models import Campaign
from characters.ledger.locking import Role, characters_in, locked_campaign
from characters.models import Entry
from characters.models.campaign import User
from characters.sheet import awards
from rules.engine.errors import Refused


def grant_level(
    gm: User,
    campaign: Campaign,
    ids: Sequence[UUID],
    stat_points: int | None,
    *,
    free: bool = False,
    ready: Collection[UUID] = (),
) -> list[Entry]:
    """`ready` are those whom the GM saw to have the XP, which may since have bought a level."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        for character in characters_in(fresh, set(ids) & set(ready)):
            if not character.experience.ready:
                raise Refused(f"{character.name} no longer has the XP. Look at the levels again.")
        fresh.stat_points = stat_points
        fresh.save(update_fields=["stat_points"])
        return awards.grant_level_locked(gm, fresh, ids, stat_points or 0, free=free)
