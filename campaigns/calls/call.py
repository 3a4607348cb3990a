"""One thing that waits for a person, and where such things come from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists

from campaigns.models import Membership
from characters.models import Character


@dataclass(frozen=True)
class Call:
    id: UUID
    """It changes when the person is called again, so that the page says so again."""
    at: datetime
    brief: str
    """For the tab's title, where others may see it."""
    title: str
    about: list[str]
    campaign: str
    """Its campaign's id."""
    where: str
    """Its campaign's name."""
    face: Character | str
    """Whose crest it shows."""
    url: str
    ask: UUID | None = None
    """The ask that `url` is the skill's drawer for. Without one it is a page to read."""
    verb: str = "Read"
    """For the button that leads to such a page."""
    turn: bool = False
    """Whether that page is a fight to play in."""
    barred: bool = False
    nudged: bool = False


class Source(NamedTuple):
    holds: Exists
    """For a membership: whether anything may wait. Every page asks, so it must be cheap."""
    load: Callable[[list[Membership]], Iterable[Call]]
    """Takes the memberships that hold, all of one person."""
