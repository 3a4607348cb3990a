"""A fight's order at one moment, frozen, so that undoing a turn puts an earlier one back."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

from rules.engine.terms import Term


@dataclass(frozen=True)
class Charge:
    """A Slow action that has been declared, and waits for its count."""

    key: str
    name: str
    targets: tuple[str, ...] = ()

    def targets_left(self, allies: Collection[str], standing_enemies: Collection[str]) -> list[str]:
        """An enemy who has fallen drops out, but an ally does not."""
        return [who for who in self.targets if who in allies or who in standing_enemies]


@dataclass(frozen=True, kw_only=True)
class Place:
    """One combatant's part in a round."""

    id: str
    count: int = 0
    """The initiative count of its next turn, or its Speed Points."""
    terms: tuple[Term, ...] = ()
    """What the count was made of as the round began."""
    initiative: int = 0
    """The part of that which this round gave."""
    speed: int = 0
    roll_off: tuple[int, ...] = ()
    spent: int = 0
    """How much of what its rolls have cost in this fight is off the count already."""
    done: bool = False
    """Whether it has no more turns in this tick."""
    last_step: int = 0
    """The number of its latest turn in this tick, if it has had one."""
    last_count: int = 0
    charge: Charge | None = None

    @property
    def rank(self) -> tuple[int, int, tuple[int, ...]]:
        """The highest goes first."""
        return self.count, self.speed, self.roll_off


@dataclass(frozen=True, kw_only=True)
class Order:
    """Combatants appear as their characters' ids."""

    round: int = 0
    """0 until the first turn, while the GM sets the fight up."""
    tick: int = 1
    """Only some systems have more than one in a round."""
    step: int = 0
    """How many turns have begun."""
    acting: str = ""
    places: tuple[Place, ...] = ()
    begun: tuple[str, ...] = ()
    """Those who have been given the statuses that they start a fight with."""
    ambushers: tuple[str, ...] = ()
    """If there are any, the first round is theirs alone."""
    unaware: tuple[str, ...] = ()
    fled: tuple[str, ...] = ()
    """Those who have escaped with no roll, in order. Undoing the turn brings one back."""

    @property
    def ready_charge(self) -> Charge | None:
        """That of whoever acts, whose turn is for releasing it."""
        place = self.place(self.acting)
        return place.charge if place else None

    def place(self, who: str) -> Place | None:
        return next((place for place in self.places if place.id == who), None)

    def having(self, place: Place) -> Self:
        if self.place(place.id) is None:
            return replace(self, places=(*self.places, place))
        return replace(self, places=tuple(place if p.id == place.id else p for p in self.places))

    @property
    def preemptive(self) -> bool:
        return bool(self.ambushers) and self.round <= 1

    @property
    def title(self) -> str:
        if not self.round:
            return "Getting ready"
        name = "Preemptive Round" if self.preemptive else f"Round {self.round}"
        return f"{name}, tick {self.tick}" if self.tick > 1 else name
