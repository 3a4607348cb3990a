"""Sets, removes and copies a character's portrait."""

from uuid import UUID

from characters.ledger.locking import locked_character
from characters.models import Character, Picture
from characters.models.campaign import User
from characters.pictures.storage import replacing, require_shown
from characters.sheet.roster import alter_locked


def set_portrait(actor: User, character: Character, webp: bytes) -> None:
    with locked_character(actor, character) as fresh, replacing(fresh.portrait_id, webp) as new:
        alter_locked(actor, fresh, "New portrait", portrait_id=new)


def remove_portrait(actor: User, character: Character, shown: UUID) -> None:
    with locked_character(actor, character) as fresh, replacing(fresh.portrait_id, None):
        require_shown(fresh.portrait_id, shown)
        alter_locked(actor, fresh, "Portrait removed", portrait_id=None)


def copy_portrait_locked(origin: Character, copy: Character) -> None:
    """For a character that is being made. Each has its own, to replace or remove."""
    # Its own campaign is not locked, so the picture may have just been erased.
    if origin.portrait_id and (picture := Picture.objects.filter(pk=origin.portrait_id).first()):
        copy.portrait = Picture.objects.create(webp=picture.webp)
        copy.save(update_fields=["portrait"])
