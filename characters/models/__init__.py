"""Characters, their rolls and their ledgers."""

from characters.models.character import Character
from characters.models.entry import Entry
from characters.models.event import PUBLIC, Event, Viewer
from characters.models.picture import Picture
from characters.models.roll import GrowthState, Roll, Secrecy
from characters.models.submission import Submission

__all__ = [
    "PUBLIC",
    "Character",
    "Entry",
    "Event",
    "GrowthState",
    "Picture",
    "Roll",
    "Secrecy",
    "Submission",
    "Viewer",
]
