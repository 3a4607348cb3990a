"""Closes an evening with its recap."""

from uuid import UUID

from campaigns.models import Campaign, Note
from campaigns.notes.services import Writing, add_locked
from campaigns.recaps.drafts import end_of, last_recap
from characters.ledger.events import EVERYONE, Kind, record
from characters.ledger.locking import Role, locked_campaign
from characters.models import PUBLIC
from characters.models.campaign import User
from rules.engine.errors import Refused


def wrap_up(
    gm: User, campaign: Campaign, follows: UUID | None, upto: UUID, title: str, body: str
) -> Note:
    """`follows` is the recap that was the last when this one was drafted, up to an event."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        last = last_recap(fresh)
        if (last and last.pk) != follows:
            raise Refused(
                "Another recap was saved or deleted while you were writing, so this one was not "
                "saved. Copy what you want to keep of it, then draft it again."
            )
        end = fresh.events.visible_to(PUBLIC).filter(uuid=upto, pk__gt=end_of(last)).first()
        if end is None:
            raise Refused("This draft does not match the timeline. Draft it again.")
        note = add_locked(gm, fresh, Writing(title, body, Note.Audience.EVERYONE), recap_to=end)
        record(gm, fresh, Kind.WRAP_UP, EVERYONE, subject=note.pk)
        return note
