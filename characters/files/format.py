"""The character file's keys, held to the same limits as the pages that edit a sheet."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    field_validator,
    model_validator,
)

from characters.actions.editor_forms import MOST_STATUSES
from characters.actions.edits import MOST_ACTIONS
from characters.items.inventory import MOST_ITEMS, MOST_OF_ONE
from characters.rolls.pins import MOST_PINS
from characters.sheet.edits import LONGEST_NOTES, MOST_NAMED
from rules.engine.actions.action import Does, Targets, Usable
from rules.engine.formulas import LONGEST_FORMULA
from rules.engine.names import LONGEST_NAME, fold, tidy
from rules.engine.sheet import (
    HIGHEST_AMOUNT,
    HIGHEST_LEVEL,
    HIGHEST_SCORE,
    HIGHEST_STATUS,
    LONGEST_NOTE,
    Slot,
)
from rules.models.catalogue import HIGHEST_TIER

FORMAT = "crystal-table/character"
VERSION = 2
LARGEST_FILE = 2 * 1024 * 1024
TOO_LARGE = "That is over 2 MB, far more than any character needs."
MOST_DAYS = 9999
MOST_NAMES = 700
"""In one list: room for the largest rulebook's skills, and a sheet's specialisations."""
LONGEST_REFERENCE = 4 * LONGEST_NAME
"""Of a skill's name and its specialisation together."""
MOST_DICE = 5000
DIE = re.compile(r"([a-z_]{1,20})-([0-9]{1,2})-([0-9]{1,3})-d([0-9]{1,7})")
"""A key of `level_dice`: what it gives, the level, its place in the formula and its sides."""
SELF, OTHER = "self", "other"
"""Who made a gadget. They stand for a character's id, which means nothing at another table."""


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


def _word(value: Any) -> Any:
    return fold(value) if isinstance(value, str) else value


def _slot(value: Any) -> Slot | Literal[""]:
    if _word(value) not in ("", *Slot):
        raise ValueError(f"It should be one of {', '.join(Slot)}")
    return Slot(_word(value)) if _word(value) else ""


def _given(value: Any) -> Any:
    """A key that is null counts as left out."""
    return {k: v for k, v in value.items() if v is not None} if isinstance(value, dict) else value


_LINE, _WHOLE, _WORD = BeforeValidator(_line), BeforeValidator(_whole), BeforeValidator(_word)

Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), _LINE]
Reference = Annotated[str, Field(max_length=LONGEST_REFERENCE), _LINE]
Word = Annotated[str, Field(max_length=LONGEST_NAME), _LINE]
Remark = Annotated[str, Field(max_length=LONGEST_NOTE), _LINE]
Formula = Annotated[str, Field(max_length=LONGEST_FORMULA), _LINE]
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


class FileAction(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name
    mp: Amount = 0
    gil: Amount = 0
    ct: Score = 0
    check: Formula = ""
    targets: Annotated[Targets, _WORD] = Targets.ONE
    usable: Annotated[Usable, _WORD] = Usable.ALWAYS
    effect: Annotated[Does, _WORD] = Does.NOTHING
    formula: Formula = ""
    element: Word = ""
    statuses: Annotated[tuple[Name, ...], Field(max_length=MOST_STATUSES)] = ()
    cures: Annotated[tuple[Name, ...], Field(max_length=MOST_STATUSES)] = ()
    note: Remark = ""

    _without_nulls = model_validator(mode="before")(_given)


class FilePin(BaseModel):
    model_config = ConfigDict(extra="forbid")

    skill: Reference = ""
    use: Word = ""
    action: Word = ""
    item: Word = ""
    attack: Annotated[Literal["", "main", "second"], _WORD] = ""

    @model_validator(mode="after")
    def _is_of_one_thing(self) -> Self:
        if sum(map(bool, (self.skill, self.action, self.item, self.attack))) != 1:
            raise ValueError('A pin has one of "skill", "action", "item" and "attack"')
        return self


class FileItem(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name
    quantity: Annotated[int, Field(ge=1, le=MOST_OF_ONE), _WHOLE] = 1
    note: Remark = ""
    charges: Score = 0
    max_charges: Score = 0
    recharge_cost: Amount = 0
    days_left: Annotated[int, Field(ge=0, le=MOST_DAYS), _WHOLE] = 0
    failed: bool = False
    slot: Annotated[Slot | Literal[""], PlainValidator(_slot), PlainSerializer(str)] = ""
    equipped: bool = False
    off_hand: bool = False
    item_class: Word = Field("", alias="class")
    tier: Annotated[int, Field(ge=0, le=HIGHEST_TIER), _WHOLE] = 0
    bonuses: Annotated[dict[Name, SignedScore], Field(max_length=MOST_NAMED)] = {}
    price: Amount = 0
    abilities: Remark = ""
    condition: Annotated[Literal["", "damaged", "broken"], _WORD] = ""
    action: FileAction | None = None
    skill: Reference = ""
    rating: Score = 0
    maker: Annotated[Literal["", "self", "other"], _WORD] = ""

    @model_validator(mode="before")
    @classmethod
    def _with_named_action(cls, data: Any) -> Any:
        data = _given(data)
        if isinstance(data, dict) and isinstance(data.get("action"), dict):
            return data | {"action": {"name": data.get("name")} | data["action"]}
        return data

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.charges > self.max_charges:
            raise ValueError('"charges" is more than "max_charges"')
        if self.failed and not self.days_left:
            raise ValueError('Work that has "failed" needs "days_left"')
        if self.equipped and self.days_left:
            raise ValueError('Work that has "days_left" cannot be "equipped"')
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
    traits: Names = []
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
    stats_counted: bool = False
    bonus_points: Annotated[dict[Name, SignedAmount], _FEW] = {}
    awards: SignedScores = {}
    carried: SignedScores = {}
    level_ups: Annotated[int, Field(ge=0, le=HIGHEST_LEVEL), _WHOLE] = 0
    level_dice: Annotated[dict[Name, Amount], Field(max_length=MOST_DICE)] = {}
    starting_gil: Amount | None = None
    xp_unspent: bool = False
    ratings: SignedScores = {}

    hp: Amount | None = None
    max_hp: Amount | None = None
    mp: Amount | None = None
    max_mp: Amount | None = None
    gil: Amount = 0
    spare_parts: Amount = 0
    statuses: Annotated[dict[Name, StatusLevel], Field(max_length=MOST_NAMED)] = {}
    timers: Annotated[dict[Name, StatusLevel], Field(max_length=MOST_NAMED)] = {}
    numbers: Annotated[dict[Name, SignedAmount], Field(max_length=MOST_NAMED)] = {}
    items: Annotated[list[FileItem], Field(max_length=MOST_ITEMS)] = []
    actions: Annotated[list[FileAction], Field(max_length=MOST_ACTIONS)] = []
    pins: Annotated[list[FilePin], Field(max_length=MOST_PINS)] = []
    notes: Annotated[str, Field(max_length=LONGEST_NOTES), BeforeValidator(_paragraphs)] = ""

    def gauge(self, name: str) -> tuple[int, int]:
        """HP or MP and its maximum. Either stands for both."""
        now, most = getattr(self, name), getattr(self, f"max_{name}")
        return (most or 0) if now is None else now, (now or 0) if most is None else most

    @field_validator("level_dice")
    @classmethod
    def _are_dice(cls, dice: dict[str, int]) -> dict[str, int]:
        for key, face in dice.items():
            if not (found := DIE.fullmatch(key)):
                raise ValueError(f'"{key}" should have the form of "hp_gain-2-0-d8"')
            if not 1 <= face <= int(found[4]):
                raise ValueError(f'"{key}" cannot show {face}')
        return dice

    @model_validator(mode="after")
    def _within_maximums(self) -> Self:
        for name in ("hp", "mp"):
            now, most = self.gauge(name)
            if now > most:
                raise ValueError(f"{name.upper()} is {now}, above its maximum of {most}")
        return self
