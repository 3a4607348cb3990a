"""Logs what happens to a roll, for those who may know of it."""

from characters.ledger.events import EVERYONE, GMS, Audience, Kind, gms_and, record
from characters.models import Roll, Secrecy
from characters.models.campaign import User


def _audience(roll: Roll) -> Audience:
    if roll.secrecy == Secrecy.OPEN:
        return EVERYONE
    return GMS if roll.secrecy == Secrecy.UNSEEN else gms_and([roll.player_id])


def log_roll(actor: User, roll: Roll, kind: Kind, *, only_gms: bool = False) -> None:
    audience = GMS if only_gms else _audience(roll)
    record(actor, roll.campaign, kind, audience, subject=roll.uuid, character=roll.character_id)


def log_tries(actor: User, roll: Roll) -> None:
    """Everyone can read the tries left on a sheet, even if the roll that used one is secret."""
    if roll.try_key:
        npcs_own = roll.is_npcs and roll.try_key.startswith(str(roll.character_id))
        record(actor, roll.campaign, Kind.TRIES, GMS if npcs_own else EVERYONE)
