"""What beating some monsters brings: XP, gil and drops."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.columns import as_number, cells
from rules.engine.monsters.facts import choices_of
from rules.engine.monsters.loot import Thing
from rules.engine.monsters.numbers import EJECTED
from rules.engine.monsters.rows import DROPS
from rules.engine.rulebook import Choice, Rulebook
from rules.engine.sheet import Sheet

SIDES = 100


@dataclass(frozen=True)
class Drop:
    """One d100, and what it brought."""

    die: int | None
    reading: str
    things: tuple[Thing, ...]


def worth(book: Rulebook, sheet: Sheet, *, ejected: bool = False) -> tuple[int, int]:
    """Its XP and gil."""
    percent = book.numbers.get(EJECTED.key, 100) if ejected else 100
    return sheet.reward_xp * percent // 100, sheet.reward_gil * percent // 100


def slot_for(book: Rulebook, die: int) -> Choice | None:
    """The row of the table of drops that a roll falls in."""
    tops = [(as_number(cells(row.values).get("upto", "")), row) for row in choices_of(book, DROPS)]
    reached = [(top, row) for top, row in tops if die <= top]
    return min(reached, key=lambda pair: pair[0])[1] if reached else None


def dice_needed(sheet: Sheet) -> int:
    """One for the table of drops, and one for each other thing that is not certain."""
    return any(t.slot for t in sheet.drops) + sum(t.chance < 100 for t in sheet.drops)


def drops_of(book: Rulebook, sheet: Sheet, dice: Sequence[int]) -> list[Drop]:
    faces, found = iter(dice), []
    if any(thing.slot for thing in sheet.drops):
        die = next(faces)
        slot = slot_for(book, die)
        things = tuple(thing for thing in sheet.drops if slot and thing.slot == slot.key)
        found.append(Drop(die, slot.name if slot else "No drop", things))
    for thing in (each for each in sheet.drops if not each.slot):
        if thing.chance == 100:
            found.append(Drop(None, "Always", (thing,)))
        else:
            die = next(faces)
            reading = f"{thing.chance}% for {thing.name}"
            found.append(Drop(die, reading, (thing,) * (die <= thing.chance)))
    return found
