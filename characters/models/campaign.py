"""All that this app needs of a campaign, which belongs to the app above it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol, Self
from uuid import UUID

from django.contrib.auth.base_user import AbstractBaseUser

from characters.models.character import Character
from rules.engine.names import fold, key_of
from rules.engine.rulebook import Reward, Rulebook, Task
from rules.engine.settings import Settings
from rules.engine.terms import Term

User = AbstractBaseUser


@dataclass(frozen=True, kw_only=True)
class OpenAsk:
    """A GM's open request that one character roll one skill."""

    id: UUID
    who: str
    """What the request calls whoever is asked."""
    skill: str
    name: str
    reason: str
    asker_id: int | None
    difficulty: Task | None
    hidden: bool
    """Whether the player is kept from the difficulty, and so from the odds and the margin."""
    secrecy: str
    given: tuple[Term, ...] = ()
    stakes: tuple[Reward, ...] = ()
    """What the GM has prepared for each outcome. No preview may show it."""
    opposed: bool = False
    """Whether it is part of a contest that its player may know of."""

    def is_for(self, ref: str) -> bool:
        """One that names no specialisation is for any of them."""
        return fold(self.skill) in (fold(ref), key_of(ref))


@dataclass(frozen=True)
class Fighter:
    """Someone in the running fight."""

    character: Character
    foe: bool
    scanned: bool
    """Whether players may see its numbers although it is an NPC."""
    shows_odds: bool = True
    """Whether players see their chance to hit it."""


class Campaign(Protocol):
    @property
    def pk(self) -> UUID: ...
    @property
    def name(self) -> str: ...
    @property
    def day(self) -> int: ...
    @property
    def solo(self) -> bool: ...
    @property
    def fighting(self) -> bool: ...
    @property
    def archived(self) -> bool: ...
    @property
    def deleted_at(self) -> datetime | None: ...
    @property
    def typed_dice(self) -> bool: ...
    @property
    def book(self) -> Rulebook: ...
    @property
    def rule_settings(self) -> Settings: ...
    @property
    def characters(self) -> Any: ...
    @property
    def rolls(self) -> Any: ...

    @property
    def roles(self) -> Mapping[int, bool]:
        """By each member's user id, whether they are a GM."""

    @property
    def labels(self) -> Mapping[UUID, str]:
        """Each character's `label`."""

    @property
    def rules_version(self) -> UUID:
        """Changes with every edit of the rulebook."""

    def get_absolute_url(self) -> str: ...

    def label(self, character: Any) -> str:
        """Its name, told apart from its namesakes. An NPC's is for GMs only."""

    def lock(self) -> Self:
        """Waits for the campaign's row, and returns it as it now stands."""

    def fighters(self) -> list[Fighter]:
        """Those in the running fight whom everyone can see, the fallen too."""

    def is_fighting(self, character: "Character") -> bool:
        """Whether it is one of `fighters`, without reading the others' sheets."""

    def open_asks(self, character_id: UUID) -> list[OpenAsk]:
        """What a character has been asked to roll, oldest first."""
