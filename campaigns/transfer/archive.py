"""A campaign's sheets, log, timeline and notes as a zip, made while it is sent."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any
from uuid import UUID

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from campaigns.access import CampaignSeat
from campaigns.bestiary.spreadsheets import exported
from campaigns.models import Beat
from campaigns.models.note import Note, NotePicture
from campaigns.prep.download import as_markdown
from campaigns.prep.party import party_at
from campaigns.transfer import log, timeline
from characters.files.export import as_json, file_of
from characters.files.markup import markdown_text
from characters.models import Picture
from rules.spreadsheets.files import write_csv
from rules.text import file_name

CHUNK = 64 * 1024
FEW = 20
"""How many large rows are read at once."""

File = tuple[str, Iterable[str | bytes]]


class _Pipe(io.RawIOBase):
    """Takes what `zipfile` writes. As it cannot seek, `zipfile` never goes back."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: Any) -> int:
        self.waiting += data
        return len(data)

    def drain(self) -> bytes:
        data, self.waiting = bytes(self.waiting), bytearray()
        return data


def _unused(taken: set[str], folder: str, name: str) -> str:
    path = stem = f"{folder}/{file_name(name)}"
    copies = 1
    while path in taken:
        copies += 1
        path = f"{stem}-{copies}"
    taken.add(path)
    return path


def _sheets(seat: CampaignSeat) -> Iterator[File]:
    taken: set[str] = set()
    holders = seat.campaign.characters(manager="holders").filter(deleted_at=None, monster=False)
    for character in holders.iterator(chunk_size=FEW):
        folder = "party" if character.stash else "npcs" if character.npc else "characters"
        path = _unused(taken, folder, character.name)
        if character.unreadable:
            yield f"{path}.txt", [f"{character.unreadable}\n"]
        else:
            yield f"{path}.json", [as_json(file_of(character, character.sheet))]


def _notes(seat: CampaignSeat) -> Iterator[File]:
    """No private ones, even the downloader's: a download gets passed on to the next GM."""
    taken: set[str] = set()
    notes = seat.campaign.notes.visible_to(seat.viewer).filter(deleted_at=None)
    notes = notes.exclude(audience=Note.Audience.AUTHOR).defer("searched").order_by("created_at")
    for note in notes.prefetch_related("pictures").iterator(chunk_size=FEW):
        folder = "notes" if note.audience == Note.Audience.EVERYONE else "gm-notes"
        links = (
            f"![](../{timeline.picture_path(each.picture_id)})" for each in note.pictures.all()
        )
        text = "\n\n".join(filter(None, [f"# {markdown_text(note.title)}", *links, note.body]))
        yield f"{_unused(taken, folder, note.title)}.md", [f"{text}\n"]
    yield from _pictures(NotePicture.objects.filter(note__in=notes))


def _prep(seat: CampaignSeat) -> Iterator[File]:
    beats = Prefetch("beats", Beat.objects.filter(deleted_at=None))
    scenes = list(seat.campaign.scenes.filter(deleted_at=None).prefetch_related(beats))
    party, pictures = party_at(seat), list[UUID]()

    def link(picture: UUID) -> str:
        pictures.append(picture)
        return f"../{timeline.picture_path(picture)}"

    for place, scene in enumerate(scenes, 1):
        text = as_markdown(party, scene, list(scene.beats.all()), link)
        yield f"gm-prep/{place:02}-{file_name(scene.name)}.md", [text]
    yield from _pictures_by_id(iter(pictures))


def _pictures(owners: QuerySet[Any]) -> Iterator[File]:
    """The ids are read apart, so that the database never sorts or holds all of the pictures."""
    return _pictures_by_id(owners.values_list("picture", flat=True).iterator())


def _pictures_by_id(ids: Iterator[UUID]) -> Iterator[File]:
    while some := list(islice(ids, FEW)):
        found = Picture.objects.in_bulk(some)
        for pk in filter(found.__contains__, some):
            yield timeline.picture_path(pk), [bytes(found[pk].webp)]


def _files(seat: CampaignSeat) -> Iterator[File]:
    yield from _sheets(seat)
    yield "rolls.csv", log.as_csv(log.rolls(seat))
    yield "history.csv", log.as_csv(log.history(seat))
    yield "timeline.csv", log.as_csv(timeline.rows(seat))
    yield from _pictures(timeline.pictured_posts(seat))
    yield from _notes(seat)
    yield from _prep(seat)
    if len(monsters := exported(seat.campaign)) > 1:
        yield "bestiary.csv", [write_csv(monsters)]


def zipped(seat: CampaignSeat) -> Iterator[bytes]:
    pipe, now = _Pipe(), timezone.now().timetuple()[:6]
    with zipfile.ZipFile(pipe, "w") as archive:
        for path, pieces in _files(seat):
            member = zipfile.ZipInfo(path, now)
            member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
            with archive.open(member, "w") as file:
                for piece in pieces:
                    file.write(piece.encode() if isinstance(piece, str) else piece)
                    if len(pipe.waiting) >= CHUNK:
                        yield pipe.drain()
    yield pipe.drain()
