"""How a system orders its turns. Its own rules subclass these."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum

from rules.engine.fights.order import Place
from rules.engine.rulebook import Rulebook, Use
from rules.engine.terms import Term

Die = Callable[[int], int]
"""Casts one with that many sides."""


class Command(StrEnum):
    """What a turn can be used for in some systems, besides actions and skills."""

    DEFEND = "defend"
    WAIT = "wait"
    CHARGE = "charge"
    ESCAPE = "escape"


class TurnOrder:
    """By themselves, these give everyone one turn a round, in the order that they joined."""

    count_name = "Initiative"
    speed = ""
    """The attribute or the statistic that the count goes by."""
    commands: tuple[Command, ...] = ()
    escape_check = ""
    """What both sides roll in an Escape."""
    ambush_skill = ""
    """The key of the skill that ambushers roll, against the one that opposes it."""

    def initiative(self, book: Rulebook, speed: int, die: Die, *, first: bool) -> list[Term]:
        """What a round gives, before statuses."""
        return []

    def placed(self, place: Place, earlier: Place) -> Place:
        """A new round's place, with whatever the last round leaves to it."""
        return place

    def opening_drop(self, book: Rulebook) -> int:
        """What the start of a fight takes off the timers that are brought into it."""
        return 0

    def timer_minutes(self, book: Rulebook) -> int:
        """How long a step of a timer lasts outside a fight. 0 if the rules do not say."""
        return 0

    def trigger_percent(self, book: Rulebook, use: Use) -> int:
        """The chance that a use which answers a blow triggers by itself."""
        return 100

    def roll_off_sides(self, book: Rulebook) -> int:
        """Of the die that breaks a tie in both count and speed. 0 if none does."""
        return 0

    def action_cost(self, book: Rulebook) -> int:
        """What each action takes off the count as it is rolled, in or out of turn."""
        return 0

    def check_cost(self, book: Rulebook) -> int:
        """The same for a skill's check."""
        return self.action_cost(book)

    def is_due(self, book: Rulebook, place: Place) -> bool:
        """Whether it has a turn to come in this tick."""
        return not place.done

    def after_turn(self, book: Rulebook, place: Place, *, used: bool) -> Place:
        return replace(place, done=True)

    def ticks_on(self, book: Rulebook, place: Place) -> bool:
        """Whether the round has another tick for its sake."""
        return False

    def recounted(self, place: Place, count: int) -> Place:
        """With the count that a GM has typed."""
        return replace(place, count=count, done=count <= 0 and not place.charge)

    def shown_count(self, place: Place) -> int:
        """The count at which it acts next or, when it is done, at which it last did."""
        return place.last_count if place.done and place.last_step else place.count
