"""Writes, deletes and restores a campaign's notes."""

from django.utils import timezone

from campaigns.models import Campaign, Note
from characters.ledger.locking import locked_campaign
from characters.models.campaign import User
from characters.web.live import stamp_of
from rules.engine.errors import Refused

MOST_NOTES = 1000


def fingerprint(note: Note) -> str:
    return stamp_of(note.title, note.body, note.gm_only)


def add(author: User, campaign: Campaign, title: str, body: str, *, gm_only: bool) -> None:
    with locked_campaign(campaign) as fresh:
        if fresh.notes.filter(deleted_at=None, gm_only=gm_only).count() >= MOST_NOTES:
            raise Refused(f"A campaign holds at most {MOST_NOTES} notes.")
        fresh.notes.create(author_id=author.pk, title=title, body=body, gm_only=gm_only)
        fresh.notify(() if gm_only else None)


def rewrite(note: Note, seen: str, title: str, body: str, *, gm_only: bool) -> None:
    with locked_campaign(note.campaign) as fresh:
        note = fresh.notes.get(pk=note.pk)
        if (title, body, gm_only) == (note.title, note.body, note.gm_only):
            return
        if seen != fingerprint(note):
            raise Refused(
                "Someone else saved the version shown above while you were writing. "
                "Copy in what you want of it, then save again."
            )
        fresh.notify(() if gm_only and note.gm_only else None)
        note.title, note.body, note.gm_only = title, body, gm_only
        note.save()


def set_deleted(note: Note, *, deleted: bool) -> None:
    with locked_campaign(note.campaign) as fresh:
        fresh.notes.filter(pk=note.pk).update(deleted_at=timezone.now() if deleted else None)
        fresh.notify(() if note.gm_only else None)
