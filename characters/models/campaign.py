"""All that a character needs from its campaign."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol
from uuid import UUID

from django.contrib.auth.base_user import AbstractBaseUser

from rules.engine.names import fold, key_of
from rules.engine.rulebook import Rulebook, Task
from rules.engine.settings import Settings
from rules.engine.terms import Term

if TYPE_CHECKING:
    from characters.models import Character, Roll

User = AbstractBaseUser


class Counters(NamedTuple):
    """They rise whenever one user's view of the table changes."""

    everything: int
    beyond_feed: int
    """Stands still for someone else's roll that only adds to the feed."""


class Membership(Protocol):
    """One user's place at one table."""

    @property
    def pk(self) -> int: ...
    @property
    def is_gm(self) -> bool: ...
    @property
    def counters(self) -> Counters: ...


@dataclass(frozen=True, kw_only=True)
class OpenAsk:
    """A GM's open request that one character roll one skill."""

    id: UUID
    skill: str
    name: str
    reason: str
    asker_id: int | None
    difficulty: Task | None
    hidden: bool
    """Whether the player is kept from the difficulty, and so from the odds and the margin."""
    secrecy: str
    given: tuple[Term, ...] = ()

    def is_for(self, ref: str) -> bool:
        """A call that names no specialisation is for any of them."""
        return fold(self.skill) in (fold(ref), key_of(ref))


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
    def archived(self) -> bool: ...
    @property
    def typed_dice(self) -> bool: ...
    @property
    def public_rolls(self) -> bool:
        """Whether anyone who has an open roll's address may read it."""

    @property
    def book(self) -> Rulebook: ...
    @property
    def rules_version(self) -> UUID:
        """Changes with every edit of the rulebook."""

    @property
    def rule_settings(self) -> Settings: ...

    def get_absolute_url(self) -> str: ...

    def lock(self) -> "Campaign":
        """Waits for the campaign's row, and returns it as it now stands."""

    def membership_of(self, user: User) -> Membership | None:
        """None for anyone who is not a member."""

    def notify(self, only: Iterable[int | None] | None = None) -> None:
        """Tells every member that their view changed, or just the GMs and the users in `only`."""

    def notify_of_roll(self, player_id: int) -> None:
        """Tells every member of a new roll that changes only the feed, and its player's sheet."""

    def open_asks(self, character: "Character") -> list[OpenAsk]:
        """What the character has been asked to roll, oldest first."""

    def rolled(self, roll: "Roll", ask: OpenAsk | None) -> None:
        """Hears of each new roll, and of the call that it answers, inside the transaction."""

    def amended(self, gm: User, roll: "Roll", *, revealed: bool) -> list[str]:
        """Hears that a GM changed a roll. Returns anything that the GM should confirm first."""

    def publish(self, roll: "Roll") -> None:
        """Hears that everyone may now see a roll."""
