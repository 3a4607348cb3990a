"""Writes, deletes and restores a campaign's notes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from campaigns.models import Campaign, Note
from characters.ledger.events import EVERYONE, GMS, Kind, record
from characters.ledger.locking import (
    Role,
    locked_campaign,
    require_gm,
)
from characters.models.campaign import User
from characters.web.ids import stamp_of
from rules.engine.errors import Refused

MOST_NOTES = 1000


def fingerprint(note: Note) -> str:
    return stamp_of(note.title, note.body, note.gm_only)


def add(author: User, campaign: Campaign, title: str, body: str, *, gm_only: bool) -> None:
    with locked_campaign(author, campaign, Role.GM if gm_only else Role.MEMBER) as fresh:
        if fresh.notes.filter(deleted_at=None, gm_only=gm_only).count() >= MOST_NOTES:
            raise Refused(f"A campaign holds at most {MOST_NOTES} notes.")
        note = fresh.notes.create(author_id=author.pk, title=title, body=body, gm_only=gm_only)
        _log(author, note, secret=gm_only)


def _log(actor: User, note: Note, *, secret: bool) -> None:
    record(actor, note.campaign, Kind.NOTE, GMS if secret else EVERYONE, subject=note.pk)


@contextmanager
def _locked(actor: User, note: Note) -> Iterator[Note]:
    """The note as it stands, for its author or a GM."""
    with locked_campaign(actor, note.campaign, Role.MEMBER) as fresh:
        note = fresh.notes.get(pk=note.pk)
        if note.gm_only or note.author_id != actor.pk:
            require_gm(actor, fresh)
        yield note


def rewrite(actor: User, note: Note, seen: str, title: str, body: str, *, gm_only: bool) -> None:
    with _locked(actor, note) as note:
        if gm_only:
            require_gm(actor, note.campaign)
        if (title, body, gm_only) == (note.title, note.body, note.gm_only):
            return
        if seen != fingerprint(note):
            raise Refused(
                "The version shown above was saved while you were writing. "
                "Copy in what you want of it, then save again."
            )
        _log(actor, note, secret=gm_only and note.gm_only)
        note.title, note.body, note.gm_only = title, body, gm_only
        note.save()


def set_deleted(actor: User, note: Note, *, deleted: bool) -> None:
    with _locked(actor, note) as note:
        note.deleted_at = timezone.now() if deleted else None
        note.save(update_fields=["deleted_at"])
        _log(actor, note, secret=note.gm_only)
