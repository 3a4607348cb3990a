"""The character file's keys, held to the same limits as the pages that edit a sheet."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from characters.items.forms import LONGEST_NOTE
from characters.items.inventory import MOST_ITEMS, MOST_OF_ONE
from characters.sheet.edits import LONGEST_NOTES, MOST_NAMED
from rules.engine.names import LONGEST_NAME, tidy
from rules.engine.sheet import HIGHEST_AMOUNT, HIGHEST_LEVEL, HIGHEST_SCORE

FORMAT = "crystal-table/character"
VERSION = 1
LARGEST_FILE = 2 * 1024 * 1024
TOO_LARGE = "That is over 2 MB, far more than any character needs."
HIGHEST_STATUS = 99
MOST_DAYS = 9999
MOST_NAMES = 700
"""In one list: room for the largest rulebook's skills, and a sheet's specialisations."""
LONGEST_REFERENCE = 4 * LONGEST_NAME
"""Of a skill's name and its specialisation together."""


def storable(text: str) -> bool:
    """PostgreSQL cannot hold NUL, nor UTF-8 half of a surrogate pair."""
    return "\x00" not in text and text == text.encode(errors="replace").decode()


def _paragraphs(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if not storable(value):
        raise ValueError("It has a character that cannot be stored")
    return value.replace("\r\n", "\n").replace("\r", "\n").strip()


def _line(value: Any) -> Any:
    return tidy(_paragraphs(value)) if isinstance(value, str) else value


def _whole(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("It should be a whole number")
    # 1.000 is a thousand in much of the world.
    if isinstance(value, str) and "." in value:
        raise ValueError("It should be a whole number, with no point in it")
    return value


_LINE, _WHOLE = BeforeValidator(_line), BeforeValidator(_whole)

Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), _LINE]
Reference = Annotated[str, Field(max_length=LONGEST_REFERENCE), _LINE]
Level = Annotated[int, Field(ge=1, le=HIGHEST_LEVEL), _WHOLE]
Score = Annotated[int, Field(ge=0, le=HIGHEST_SCORE), _WHOLE]
SignedScore = Annotated[int, Field(ge=-HIGHEST_SCORE, le=HIGHEST_SCORE), _WHOLE]
Amount = Annotated[int, Field(ge=0, le=HIGHEST_AMOUNT), _WHOLE]
SignedAmount = Annotated[int, Field(ge=-HIGHEST_AMOUNT, le=HIGHEST_AMOUNT), _WHOLE]
StatusLevel = Annotated[int, Field(ge=0, le=HIGHEST_STATUS), _WHOLE]

_FEW = Field(max_length=MOST_NAMES)
Names = Annotated[list[Reference], _FEW]
Scores = Annotated[dict[Reference, Score], _FEW]
SignedScores = Annotated[dict[Reference, SignedScore], _FEW]


class FileItem(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name
    quantity: Annotated[int, Field(ge=1, le=MOST_OF_ONE), _WHOLE] = 1
    note: Annotated[str, Field(max_length=LONGEST_NOTE), _LINE] = ""
    charges: Score = 0
    max_charges: Score = 0
    recharge_cost: Amount = 0
    days_left: Annotated[int, Field(ge=0, le=MOST_DAYS), _WHOLE] = 0
    failed: bool = False

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.charges > self.max_charges:
            raise ValueError('"charges" is more than "max_charges"')
        if self.failed and not self.days_left:
            raise ValueError('Work that has "failed" needs "days_left"')
        return self


class CharacterFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: str
    version: Score
    system: Reference
    name: Name
    level: Level = 1
    attributes: Scores

    job: Reference = ""
    race: Reference = ""
    affinities: Names | None = None
    ambidextrous: bool = False
    skills: Scores = {}
    taught: Names = []
    taught_at: Scores = {}
    tagged: Names = []
    secondary: Names = []
    support: Names = []
    evade_bonus: Score = 0
    guard_equipped: bool = True
    starting_mag: Score | None = None
    growth: Annotated[dict[Reference, Amount], _FEW] = {}
    level_rolls: dict[Level, Reference] | None = None

    stat_points: SignedAmount = 0
    bonus_points: Annotated[dict[Name, SignedAmount], _FEW] = {}
    awards: SignedScores = {}
    carried: SignedScores = {}
    level_ups: Annotated[int, Field(ge=0, le=HIGHEST_LEVEL), _WHOLE] = 0
    ratings: SignedScores = {}

    hp: Amount | None = None
    max_hp: Amount | None = None
    mp: Amount | None = None
    max_mp: Amount | None = None
    gil: Amount = 0
    spare_parts: Amount = 0
    statuses: Annotated[dict[Name, StatusLevel], Field(max_length=MOST_NAMED)] = {}
    numbers: Annotated[dict[Name, SignedAmount], Field(max_length=MOST_NAMED)] = {}
    items: Annotated[list[FileItem], Field(max_length=MOST_ITEMS)] = []
    notes: Annotated[str, Field(max_length=LONGEST_NOTES), BeforeValidator(_paragraphs)] = ""

    def gauge(self, name: str) -> tuple[int, int]:
        """HP or MP and its maximum. Either stands for both."""
        now, most = getattr(self, name), getattr(self, f"max_{name}")
        return (most or 0) if now is None else now, (now or 0) if most is None else most

    @model_validator(mode="after")
    def _within_maximums(self) -> Self:
        for name in ("hp", "mp"):
            now, most = self.gauge(name)
            if now > most:
                raise ValueError(f"{name.upper()} is {now}, above its maximum of {most}")
        return self
