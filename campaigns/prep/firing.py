"""Fires a beat, through the service that the table would use for the same thing."""

from uuid import UUID

from campaigns.models import Beat, Campaign
from campaigns.prep.kinds import KINDS
from campaigns.prep.party import Party
from campaigns.prep.services import beats_in
from characters.ledger.events import GMS, Kind, record
from characters.ledger.locking import Role, locked_campaign
from characters.models.campaign import User
from characters.rolls.scenes import in_play
from rules.engine.errors import Refused


def fire(gm: User, campaign: Campaign, pk: UUID, seen: int) -> Beat:
    """`seen` is how often the GM knew it to have been fired."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        beat = beats_in(fresh).filter(pk=pk, deleted_at=None, scene__deleted_at=None).first()
        if beat is None:
            raise Refused("That beat has been deleted.")
        if beat.unreadable:
            raise beat.unreadable
        if seen != beat.fired:
            raise Refused(f"“{beat}” has been fired already.")
        party = Party(fresh, in_play(fresh, npcs=False))
        beat.made = [str(made) for made in KINDS[beat.kind].fire(gm, party, beat)]
        beat.fired += 1
        beat.save(update_fields=["made", "fired"])
        record(gm, fresh, Kind.PREP, GMS)
        return beat
