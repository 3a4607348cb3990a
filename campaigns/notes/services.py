"""Writes, ticks, pins, deletes and restores a campaign's notes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaigns.models import Campaign, Note
from campaigns.notes.checklists import boxes_in, ticked
from campaigns.notes.versions import merged
from characters.files.markup import from_markdown_text
from characters.ledger.events import EVERYONE, GMS, Kind, only, record
from characters.ledger.locking import Role, is_gm, locked_campaign, require_gm
from characters.models import Event, Picture, Viewer
from characters.models.campaign import User
from rules.engine.errors import Refused
from rules.engine.names import unaccented

Audience = Note.Audience

MOST_NOTES = 1000
"""Counted apart for each audience, so that reaching it tells nothing of notes one may not read."""
MOST_PICTURES = 12
NOT_THEIRS = "Only its author and the GMs can change a note."


@dataclass(frozen=True)
class Writing:
    title: str
    body: str
    audience: str
    picture: bytes = b""
    """A WebP to add to the note."""


def may_change(viewer: Viewer, note: Note) -> bool:
    """Of a note that the viewer may read."""
    return viewer.is_gm or note.author_id == viewer.user_id


def audiences_for(viewer: Viewer, note: Note | None) -> list[Note.Audience]:
    """Nobody can put a note out of their own reach, and a recap is for everyone."""
    if note and note.recap_to_id:
        return [Audience.EVERYONE]
    own = note is None or note.author_id == viewer.user_id
    return [Audience.EVERYONE, *[Audience.GMS] * viewer.is_gm, *[Audience.AUTHOR] * own]


def add(author: User, campaign: Campaign, writing: Writing) -> Note:
    with locked_campaign(author, campaign, Role.MEMBER) as fresh:
        return add_locked(author, fresh, writing)


def add_locked(
    author: User, campaign: Campaign, writing: Writing, recap_to: Event | None = None
) -> Note:
    note = Note(campaign=campaign, author_id=author.pk, recap_to=recap_to)
    _write(author, note, writing)
    return note


def rewrite(actor: User, note: Note, seen: str, writing: Writing) -> None:
    """`seen` is the `version_of` the note that the writer started from."""
    with _locked(actor, note) as note:
        if writing != Writing(note.title, note.body, note.audience):
            _write(actor, note, replace(writing, body=merged(note, seen, writing.body)))


def tick(actor: User, note: Note, key: str, *, done: bool) -> None:
    """For anyone who may read the note."""
    with _locked(actor, note, any_reader=True) as note:
        box = next((each for each in boxes_in(note.body) if each.key == key), None)
        if note.deleted_at:
            raise Refused("That note has been deleted.")
        if box is None:
            raise Refused("That line of the note has been changed since. Look at it again.")
        if box.done != done:
            _alter(actor, note, body=ticked(note.body, [(box, done)]))


def set_pinned(actor: User, note: Note, *, pinned: bool) -> None:
    with _locked(actor, note) as note:
        if note.pinned != pinned:
            _alter(actor, note, pinned=pinned)


def set_deleted(actor: User, note: Note, *, deleted: bool) -> None:
    with _locked(actor, note) as note:
        if deleted == bool(note.deleted_at):
            return
        if not deleted:
            _require_room(note, note.audience)
        _alter(actor, note, deleted_at=timezone.now() if deleted else None)


def remove_picture(actor: User, note: Note, picture: UUID) -> None:
    with _locked(actor, note) as note:
        if note.pictures.filter(picture=picture).delete()[0]:
            Picture.objects.filter(pk=picture).delete()
            _log(actor, note)


@contextmanager
def _locked(actor: User, note: Note, *, any_reader: bool = False) -> Iterator[Note]:
    """The note as it stands, for its author or a GM who may still read it."""
    with locked_campaign(actor, note.campaign, Role.MEMBER) as fresh:
        viewer = Viewer(actor.pk, is_gm(actor, fresh))
        found = fresh.notes.visible_to(viewer).filter(pk=note.pk).first()
        if found is None or not (any_reader or may_change(viewer, found)):
            raise PermissionDenied(NOT_THEIRS)
        yield found


def _write(actor: User, note: Note, writing: Writing) -> None:
    was = note.audience
    if writing.audience == Audience.GMS:
        require_gm(actor, note.campaign)
    if writing.audience not in audiences_for(Viewer(actor.pk, is_gm(actor, note.campaign)), note):
        raise PermissionDenied("That note cannot be kept from its other readers in that way.")
    if writing.audience != was:
        _require_room(note, writing.audience)
    note.title, note.body, note.audience = writing.title, writing.body, writing.audience
    note.searched = unaccented(f"{note.title} {from_markdown_text(note.body)}")
    note.save()
    if writing.picture:
        if note.pictures.count() >= MOST_PICTURES:
            raise Refused(f"A note holds at most {MOST_PICTURES} pictures.", field="picture")
        note.pictures.create(picture=Picture.objects.create(webp=writing.picture))
    _log(actor, note, was)


def _require_room(note: Note, audience: str) -> None:
    alike = note.campaign.notes.filter(deleted_at=None, audience=audience)
    if audience == Audience.AUTHOR:
        alike = alike.filter(author=note.author_id)
    if alike.count() >= MOST_NOTES:
        raise Refused(f"There are {MOST_NOTES:,} notes for those readers. Delete one first.")


def _alter(actor: User, note: Note, **fields: object) -> None:
    Note.objects.filter(pk=note.pk).update(**fields)
    _log(actor, note)


def _log(actor: User, note: Note, was: str = "") -> None:
    """Tells those who can read it, and those who could until now."""
    readers = {note.audience, was}
    narrow = GMS if Audience.GMS in readers else only(actor)
    audience = EVERYONE if Audience.EVERYONE in readers else narrow
    record(actor, note.campaign, Kind.NOTE, audience, subject=note.pk)
