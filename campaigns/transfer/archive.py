"""A campaign's sheets and log as a zip, made while it is sent so that its size does not matter."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from django.utils import timezone

from campaigns.access import CampaignSeat
from campaigns.transfer import log
from characters.files.export import as_json, to_file
from characters.models import Character
from rules.engine.sheet import Sheet
from rules.text import file_name

CHUNK = 64 * 1024


def json_of(character: Character, sheet: Sheet) -> str:
    campaign = character.campaign
    return as_json(to_file(character.name, sheet, campaign.book, campaign.day))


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


def _files(seat: CampaignSeat) -> Iterator[tuple[str, Iterable[str]]]:
    taken = set()
    for character in seat.campaign.characters.present().iterator(chunk_size=20):
        stem = f"{'npcs' if character.npc else 'characters'}/{file_name(character.name)}"
        path, copies = stem, 1
        while path in taken:
            copies += 1
            path = f"{stem}-{copies}"
        taken.add(path)
        if character.unreadable:
            yield f"{path}.txt", [f"{character.unreadable}\n"]
        else:
            yield f"{path}.json", [json_of(character, character.sheet)]
    yield "rolls.csv", log.as_csv(log.rolls(seat))
    yield "history.csv", log.as_csv(log.history(seat))


def zipped(seat: CampaignSeat) -> Iterator[bytes]:
    pipe, now = _Pipe(), timezone.now().timetuple()[:6]
    with zipfile.ZipFile(pipe, "w") as archive:
        for path, pieces in _files(seat):
            member = zipfile.ZipInfo(path, now)
            member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
            with archive.open(member, "w") as file:
                for piece in pieces:
                    file.write(piece.encode())
                    if len(pipe.waiting) >= CHUNK:
                        yield pipe.drain()
    yield pipe.drain()
