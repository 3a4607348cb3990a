"""What every kind of beat can do."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar
from uuid import UUID

from django import forms
from django.core.exceptions import ValidationError

from campaigns.access import CampaignSeat
from campaigns.models import Beat
from campaigns.prep.beat_form import BeatForm
from campaigns.prep.party import Party
from characters.models import Character
from characters.models.campaign import User
from rules.engine.errors import Refused


@dataclass(frozen=True)
class Odds:
    """One line of how a beat looks for the party."""

    claim: str
    figure: str = ""
    details: tuple[str, ...] = ()
    character: Character | None = None
    icon: str = "users"
    """For a line that is about no one character."""


@dataclass(frozen=True)
class Went:
    """What came of a fired beat, as it stands now."""

    text: str
    url: str = ""
    running: bool = False
    undone: bool = False
    nudge: UUID | None = None
    """A request that players have yet to answer."""
    undo: UUID | None = None
    """An entry that takes all of it back."""


class BeatKind:
    """Its methods raise `Refused` for a beat that the rules, party or bestiary no longer fit."""

    key: ClassVar[str]
    label: ClassVar[str]
    icon: ClassVar[str]
    verb: ClassVar[str]
    """On the button that fires it."""
    form: ClassVar[type[BeatForm]]
    leads_to: ClassVar[str] = ""
    """The name of the page that firing it opens, if any."""

    def summary(self, party: Party, beat: Beat) -> str:
        """One line. It reads nothing from the database."""
        raise NotImplementedError

    def outlook(self, party: Party, beat: Beat) -> list[Odds]:
        raise NotImplementedError

    def fire(self, gm: User, party: Party, beat: Beat) -> Iterable[UUID]:
        """Under the campaign's lock. Returns the ids of what it made."""
        raise NotImplementedError

    def went(self, seat: CampaignSeat, beats: list[Beat]) -> dict[str, Went]:
        """For several fired beats at once, by the first id that each made."""
        raise NotImplementedError


def made_by(beats: Iterable[Beat]) -> list[str]:
    return [pk for beat in beats for pk in beat.made]


def read(field: forms.Field, typed: str, name: str) -> Any:
    """What a box's text means, read by the field that the table uses for it."""
    try:
        return field.clean(typed)
    except ValidationError as error:
        raise Refused(" ".join(error.messages), name) from None


def first_words(lines: str) -> str:
    """What some typed lines name, without their details."""
    return ", ".join(line.partition(",")[0].strip() for line in lines.splitlines() if line.strip())
