"""FFRPG's initiative: rolled each round, and counted down."""

from dataclasses import replace

from rules.engine.fights.order import Place
from rules.engine.fights.turn_order import Command, Die, TurnOrder
from rules.engine.numbers import Number
from rules.engine.rulebook import Rulebook
from rules.engine.systems.ffrpg.ratings import ATTRIBUTE_MARK
from rules.engine.terms import Term

DIE = Number("initiative_die", "Initiative die", "Turns", 2, 100, "Its sides. It also breaks ties")
TURN = Number(
    "turn_count", "A turn lowers the count by", "Turns", 5, 999, "What is left is another turn"
)
OPENING_DROP = Number("opening_timer_drop", "As a fight begins, timers drop by", "Turns", 0, 99)
TIMER_MINUTES = Number(
    "timer_minutes", "Outside a fight, timers drop by 1 every", "Turns", 1, 1440, "Minutes"
)
NUMBERS = (DIE, TURN, OPENING_DROP, TIMER_MINUTES)


class Initiative(TurnOrder):
    speed = "SPD"
    commands = tuple(Command)
    escape_check = ATTRIBUTE_MARK + speed
    ambush_skill = "stealth"

    def initiative(self, book: Rulebook, speed: int, die: Die, *, first: bool) -> list[Term]:
        return [Term(f"d{DIE(book)}", die(DIE(book))), Term(self.speed, speed)]

    def placed(self, place: Place, earlier: Place) -> Place:
        terms, count = place.terms, max(place.count, 1)
        if count != place.count:
            terms = (*terms, Term("at least 1", count - place.count))
        place = replace(place, initiative=count, count=count, terms=terms)
        if not earlier.charge:
            return place
        shortfall = Term("Charge Time left", min(earlier.count, 0))
        count += shortfall.amount
        charging = replace(place, charge=earlier.charge, terms=(*terms, shortfall))
        return replace(charging, count=count, done=count < 0)

    def opening_drop(self, book: Rulebook) -> int:
        return OPENING_DROP(book)

    def timer_minutes(self, book: Rulebook) -> int:
        return TIMER_MINUTES(book)

    def roll_off_sides(self, book: Rulebook) -> int:
        return DIE(book)

    def after_turn(self, book: Rulebook, place: Place, *, used: bool) -> Place:
        left = max(place.count - TURN(book), 0)
        return replace(place, count=left, done=not left)
