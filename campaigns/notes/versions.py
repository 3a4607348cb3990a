"""Tells whether a note has changed under an open edit, and carries ticks over into that edit."""

from campaigns.models import Note
from campaigns.notes.checklists import boxes_in, ticked
from campaigns.notes.rendering import passages
from characters.web.ids import stamp_of
from rules.engine.errors import Refused


class Overtaken(Refused):
    """Another version was saved meanwhile."""


def version_of(note: Note) -> str:
    """A stamp of all but its ticks, and then the ticks."""
    boxes = [box for _, box in passages(note.body) if box]
    words = ticked(note.body, ((box, False) for box in boxes))
    ticks = "".join("x" if box.done else "o" for box in boxes)
    return f"{stamp_of(note.title, words, note.audience)}-{ticks}"


def merged(note: Note, seen: str, body: str) -> str:
    """A new text for the note, with the boxes that were tapped since its writer saw `seen`."""
    stamp, _, ticks = seen.partition("-")
    if stamp != version_of(note).partition("-")[0]:
        raise Overtaken(
            "The version shown on this page was saved while you were writing. "
            "Copy in what you want of it, then save again."
        )
    since = zip(boxes_in(note.body), ticks, strict=False)
    tapped = {box.key: box.done for box, was in since if box.done != (was == "x")}
    return ticked(body, ((box, tapped[box.key]) for box in boxes_in(body) if box.key in tapped))
