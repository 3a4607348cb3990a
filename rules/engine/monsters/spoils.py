"""What beating some monsters brings: XP, gil and drops."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import effects, percent_terms
from rules.engine.columns import as_number, cells
from rules.engine.monsters.facts import choices_of
from rules.engine.monsters.loot import Thing
from rules.engine.monsters.numbers import EJECTED
from rules.engine.monsters.rows import DROPS
from rules.engine.rulebook import Choice, Rulebook
from rules.engine.sheet import Sheet
from rules.engine.terms import Term

SIDES = 100


@dataclass(frozen=True)
class Drop:
    """One d100, and what it brought."""

    die: int | None
    reading: str
    things: tuple[Thing, ...]

    def __str__(self) -> str:
        how = f"Rolled {self.die}, {self.reading}" if self.die else self.reading
        return f"{how}: {', '.join(map(str, self.things)) or 'nothing'}"


def beaten(book: Rulebook, sheet: Sheet) -> str:
    """Why someone is out of action as a fight ends. Empty if they are not."""
    by_status = (effect.label for effect in effects(book, sheet, Changes.BEATEN))
    return "Fallen" if sheet.fallen else next(by_status, "")


def extra_gil(book: Rulebook, party: Iterable[Sheet], gil: int) -> list[Term]:
    """Only the party's best counts."""
    found = (effect for sheet in party for effect in effects(book, sheet, Changes.SPOILS))
    best = sorted(found, key=lambda effect: effect.amount)[-1:]
    return [term for term in percent_terms(gil, best) if term.amount]


def worth(book: Rulebook, sheet: Sheet, *, ejected: bool = False) -> tuple[int, int]:
    """Its XP and gil."""
    percent = book.numbers.get(EJECTED.key, 100) if ejected else 100
    return sheet.reward_xp * percent // 100, sheet.reward_gil * percent // 100


def slot_for(book: Rulebook, die: int) -> Choice | None:
    """The row of the table of drops that a roll falls in."""
    tops = [(as_number(cells(row.values).get("upto", "")), row) for row in choices_of(book, DROPS)]
    reached = [(top, row) for top, row in tops if die <= top]
    return min(reached, key=lambda pair: pair[0])[1] if reached else None


def with_drop_dice(sheet: Sheet, cast: Callable[[int], int]) -> Sheet:
    """One for the table of drops, and one for each other thing that is not certain."""
    needed = any(t.slot for t in sheet.drops) + sum(t.chance < 100 for t in sheet.drops)
    return replace(sheet, drop_dice=tuple(cast(SIDES) for _ in range(needed)))


def drops_of(book: Rulebook, sheet: Sheet) -> list[Drop]:
    faces, found = iter(sheet.drop_dice), []
    if any(thing.slot for thing in sheet.drops):
        die = next(faces, SIDES)
        slot = slot_for(book, die)
        things = tuple(thing for thing in sheet.drops if slot and thing.slot == slot.key)
        found.append(Drop(die, slot.name.lower() if slot else "no drop", things))
    for thing in (each for each in sheet.drops if not each.slot):
        if thing.chance == 100:
            found.append(Drop(None, "Always", (thing,)))
        else:
            die = next(faces, SIDES)
            reading = f"{thing.chance} or less for {thing.name}"
            found.append(Drop(die, reading, (thing,) * (die <= thing.chance)))
    return found
