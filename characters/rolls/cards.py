"""A roll as a card. A live page shows the same cards again and again, so each is rendered once."""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.template.context import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.rolls.visibility import SeenRoll


class Card(NamedTuple):
    """All that a card shows, and so all that tells one from another."""

    uuid: UUID
    name: str
    title: str
    at: datetime
    day: int
    new: bool
    outcome: str
    face: str
    headline: str
    working: str
    belief: str
    reason: str
    effects: tuple[str, ...]
    gm_notes: tuple[str, ...]
    asker: str
    voided: bool
    marks: tuple[str, ...]
    warnings: tuple[str, ...]


def _face(roll: SeenRoll) -> str:
    if roll.outcome is None:
        return "?"
    if roll.outcome == "done" and len(roll.dice) != 1:
        return "Σ" if roll.dice else "✓"
    return str(roll.dice[0])


def _card(roll: SeenRoll, *, new: bool) -> Card:
    marks = {
        f"Rolled for them by {roll.roller}": roll.proxy,
        "Typed die": roll.typed,
        "Players don’t see the numbers": roll.hidden and roll.check,
        "Re-judged": roll.rejudged,
    }
    return Card(
        uuid=roll.uuid,
        name=roll.name,
        title=roll.title,
        at=roll.at,
        day=roll.day,
        new=new,
        outcome=roll.outcome or "",
        face=_face(roll),
        headline=roll.headline,
        working=roll.working,
        belief=roll.belief,
        reason=roll.reason,
        effects=tuple(roll.effects),
        gm_notes=tuple(roll.gm_notes),
        asker=roll.asker,
        voided=roll.voided,
        marks=tuple(text for text, shown in marks.items() if shown),
        warnings=tuple(filter(None, (roll.secrecy, "Effects held" * roll.held))),
    )


@lru_cache(maxsize=4096)
def rendered(card: Card) -> SafeString:
    return SafeString(
        " ".join(render_to_string("characters/rolls/card.html", card._asdict()).split())
    )


def roll_card(context: Context, roll: SeenRoll, *, controls: bool = False) -> SafeString:
    since = context.get("since")
    new = since is not None and roll.at > since and roll.roller != context["seat"].user.username
    buttons = ""
    if controls and roll.has_gm_controls:
        assert context.template is not None
        with context.push(roll=roll):
            engine = context.template.engine
            buttons = engine.get_template("characters/rolls/controls.html").render(context)
    return SafeString(rendered(_card(roll, new=new)) + buttons)
