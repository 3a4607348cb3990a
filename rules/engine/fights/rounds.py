"""Moves an order on: new rounds and ticks, who is next, and the end of a turn."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from rules.engine.actions.combat import statistic
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import Alteration, effects, percent_terms
from rules.engine.errors import Refused
from rules.engine.fights.order import Charge, Order, Place
from rules.engine.fights.turn_order import TurnOrder
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.statistics import Values
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Rating, Term, total

MOST_ROLL_OFFS = 3
"""After so many, whoever joined first goes first."""
SET_BY_HAND = "Set by the GM"

Dice = Callable[[str, int], int]
"""Casts the die of that name and that many sides, or gives what it showed before."""


@dataclass(frozen=True)
class Entrant:
    """Someone who is in the fight and in sight."""

    sheet: Sheet
    spent: int = 0
    """All that its rolls have cost in this fight."""


def charge_time(book: Rulebook, sheet: Sheet, ct: int) -> Rating:
    return Rating.of(Term("CT", ct), *percent_terms(ct, effects(book, sheet, Changes.CHARGE_TIME)))


@dataclass(frozen=True)
class Rounds:
    """The rules of turns, for those in a fight as they now stand. Others' places lie idle."""

    book: Rulebook
    entrants: Mapping[str, Entrant]

    @property
    def rules(self) -> TurnOrder:
        return SYSTEMS[self.book.system].turn_order

    def hindrance(self, who: str) -> Alteration | None:
        """What makes someone lose their turns."""
        sheet = self.entrants[who].sheet
        kinds = (Changes.NO_INITIATIVE, Changes.NO_TURNS)
        return next((each for kind in kinds for each in effects(self.book, sheet, kind)), None)

    def is_able(self, who: str) -> bool:
        return who in self.entrants and not (self.entrants[who].sheet.fallen or self.hindrance(who))

    def _has_initiative(self, who: str) -> bool:
        entrant = self.entrants.get(who)
        return entrant is not None and not (
            entrant.sheet.fallen or effects(self.book, entrant.sheet, Changes.NO_INITIATIVE)
        )

    def brought_up(self, order: Order) -> Order:
        """With what rolls have cost since it was stored, or what voids have given back."""
        for place in order.places:
            if (entrant := self.entrants.get(place.id)) and (more := entrant.spent - place.spent):
                order = order.having(replace(place, count=place.count - more, spent=entrant.spent))
        return order

    def due(self, order: Order) -> list[Place]:
        """Those with a turn to come in this tick, the first first."""
        places = (p for p in order.places if p.id in self.entrants and p.id != order.acting)
        waiting = (place for place in places if self.rules.is_due(self.book, place))
        return sorted(waiting, key=lambda place: place.rank, reverse=True)

    def ticks_on(self, order: Order) -> bool:
        places = (place for place in order.places if self._has_initiative(place.id))
        return any(self.rules.ticks_on(self.book, place) for place in places)

    # Rounds and ticks

    def next_tick(self, order: Order) -> Order:
        places = tuple(replace(place, done=False, last_step=0) for place in order.places)
        return replace(order, tick=order.tick + 1, places=places)

    def next_round(self, order: Order, dice: Dice) -> Order:
        """Counts that a GM has set before the first round stand."""
        new = replace(order, round=order.round + 1, tick=1, places=())
        for who in filter(self._has_initiative, self.entrants):
            earlier = order.place(who)
            if earlier and not order.round:
                new = new.having(earlier)
            elif who in new.ambushers or not new.preemptive:
                place = self._rolled(new, who, dice)
                new = new.having(self.rules.placed(place, earlier or Place(id=who)))
        return new

    def _unrolled(self, who: str) -> Place:
        entrant = self.entrants[who]
        try:
            speed = statistic(Values(self.book, entrant.sheet), self.rules.speed)
        except Refused:
            speed = 0
        return Place(id=who, speed=speed, spent=entrant.spent)

    def _rolled(self, order: Order, who: str, dice: Dice) -> Place:
        place, book, sheet = self._unrolled(who), self.book, self.entrants[who].sheet
        die = partial(dice, f"{order.round}/{who}")
        terms = self.rules.initiative(book, place.speed, die, first=order.round == 1)
        terms += [Term(e.label, e.amount) for e in effects(book, sheet, Changes.INITIATIVE)]
        terms += percent_terms(total(terms), effects(book, sheet, Changes.INITIATIVE_PERCENT))
        return replace(place, count=total(terms), initiative=total(terms), terms=tuple(terms))

    def untied(self, order: Order, dice: Dice) -> Order:
        """Rolls off among those who are still to act at one count and one speed."""
        sides = self.rules.roll_off_sides(self.book)
        for n in range(MOST_ROLL_OFFS if sides else 0):
            groups = groupby(self.due(order), lambda p, n=n: (p.count, p.speed, p.roll_off[:n]))  # type: ignore[misc]
            for tied in [list(group) for _, group in groups]:
                for place in tied if len(tied) > 1 else ():
                    if len(place.roll_off) == n:
                        die = dice(f"{order.round}/{place.id}/{n}", sides)
                        order = order.having(replace(place, roll_off=(*place.roll_off, die)))
        return order

    # Turns

    def begin_turn(self, order: Order, who: str, dice: Dice) -> Order:
        """Someone with no place in this round gets one."""
        if (place := order.place(who)) is None:
            place = self.rules.placed(self._rolled(order, who, dice), Place(id=who))
        return replace(order.having(place), acting=who, step=order.step + 1)

    def end_turn(self, order: Order, *, used: bool) -> Order:
        if (place := order.place(order.acting)) is None:
            return order
        place = replace(place, last_step=order.step, last_count=place.count, charge=None)
        return replace(order.having(self.rules.after_turn(self.book, place, used=used)), acting="")

    def wait(self, order: Order, by: int, charge: Charge | None = None) -> Order:
        """Puts the turn off. A charge still resolves at 0, and below that in the next round."""
        place = order.place(order.acting)
        assert place
        left = place.count - by
        later = replace(place, count=left, charge=charge, done=left < 0 if charge else left <= 0)
        return replace(order.having(later), acting="")

    def uncharged(self, order: Order, these: Iterable[str]) -> Order:
        """Each keeps its count, as if it had waited."""
        for who in these:
            if (place := order.place(who)) and place.charge:
                count = max(place.count, 0)
                order = order.having(replace(place, charge=None, count=count, done=not count))
        return order

    def against_charging(self, who: str, key: str) -> str:
        """The name of whatever forbids someone to charge that action."""
        sheet = self.entrants[who].sheet
        found = effects(self.book, sheet, Changes.NO_CHARGE)
        if key in sheet.actions and sheet.actions[key].is_magic:
            found = [*found, *effects(self.book, sheet, Changes.NO_SPELL_CHARGE)]
        return next((each.label for each in found), "")

    def broken_charges(self, order: Order) -> list[str]:
        """Whose charge cannot go on."""
        return [
            p.id
            for p in order.places
            if p.charge and (not self.is_able(p.id) or self.against_charging(p.id, p.charge.key))
        ]

    def recounted(self, order: Order, who: str, count: int) -> Order:
        place = order.place(who) or self._unrolled(who)
        place = replace(place, terms=(Term(SET_BY_HAND, count),), initiative=count)
        return order.having(self.rules.recounted(place, count))
