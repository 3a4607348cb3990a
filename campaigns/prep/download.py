"""A scene as Markdown, for a campaign's download."""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from typing import Any
from uuid import UUID

from campaigns.models import Beat, PreparedScene
from campaigns.prep.party import Party
from campaigns.prep.rows import outlook_of
from campaigns.prep.services import Part
from characters.files.markup import markdown_text

PictureLink = Callable[[UUID], str]


def as_markdown(party: Party, scene: PreparedScene, beats: list[Beat], link: PictureLink) -> str:
    parts = _heading("#", scene, link)
    for beat in beats:
        outlook = outlook_of(party, beat, with_odds=False)
        parts += _heading("##", beat, link)
        parts.append(
            markdown_text(f"{beat.kind.capitalize()}: {outlook.problem or outlook.summary}")
        )
        if not beat.unreadable:
            parts += ["\n".join(_written(party, beat.plan)), getattr(beat.plan, "text", "")]
    return "\n\n".join(filter(None, parts)) + "\n"


def _heading(marks: str, part: Part, link: PictureLink) -> list[str]:
    picture = f"![]({link(part.picture_id)})" if part.picture_id else ""
    return [f"{marks} {markdown_text(part.name)}", picture, part.notes]


def _written(party: Party, plan: Any, within: str = "") -> Iterator[str]:
    """A line for each box that holds something other than the usual."""
    for field in fields(plan):
        value, label = getattr(plan, field.name), f"{within} {field.name.replace('_', ' ')}".strip()
        if is_dataclass(value):
            yield from _written(party, value, label)
        elif value != field.default and field.name != "text":
            yield f"- {label.capitalize()}: {markdown_text(_words(party, value))}"


def _words(party: Party, value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(_words(party, each) for each in value)
    if isinstance(value, UUID):
        return party.campaign.labels.get(value, "someone who has left")
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "; ".join(str(value).splitlines())
