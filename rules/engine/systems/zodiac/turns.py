"""ZODIAC's Speed Points: gained each round, and spent tick by tick."""

from dataclasses import replace

from rules.engine.fights.order import Place
from rules.engine.fights.turn_order import Die, TurnOrder
from rules.engine.numbers import Number
from rules.engine.rulebook import Rulebook
from rules.engine.terms import Term

DIE = Number("speed_die", "First round’s die", "Turns", 2, 100, "Its sides. It adds Speed Points")
COST = Number("action_cost", "A turn or an action costs", "Turns", 1, 999, "In Speed Points")
NUMBERS = (DIE, COST)


class SpeedPoints(TurnOrder):
    count_name = "Speed Points"
    speed = "Speed"

    def initiative(self, book: Rulebook, speed: int, die: Die, *, first: bool) -> list[Term]:
        own = Term(self.speed, speed) if speed > 0 else Term("no Speed, so one action", COST(book))
        return [own, Term(f"d{DIE(book)}", die(DIE(book)))] if first else [own]

    def placed(self, place: Place, earlier: Place) -> Place:
        if not earlier.count:
            return place
        kept = Term("left over" if earlier.count > 0 else "overspent", earlier.count)
        return replace(place, count=place.count + kept.amount, terms=(*place.terms, kept))

    def action_cost(self, book: Rulebook) -> int:
        return COST(book)

    def is_due(self, book: Rulebook, place: Place) -> bool:
        return not place.done and self.ticks_on(book, place)

    def after_turn(self, book: Rulebook, place: Place, *, used: bool) -> Place:
        """A turn that was used has been paid for by its roll."""
        return replace(place, done=True, count=place.count - (0 if used else COST(book)))

    def ticks_on(self, book: Rulebook, place: Place) -> bool:
        return place.count >= COST(book)

    def recounted(self, place: Place, count: int) -> Place:
        return replace(place, count=count)

    def shown_count(self, place: Place) -> int:
        return place.count
