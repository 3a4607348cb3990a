"""What may be equipped together, and what equipping an item would change."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from rules.engine.actions.repertoire import ATTACK, SECOND_ATTACK, Repertoire
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import effects
from rules.engine.attributes import scores_of
from rules.engine.errors import Refused
from rules.engine.formulas import name_key, parse, range_of
from rules.engine.gear import SLOTS, equipped, two_handed, weapons
from rules.engine.impact import Figures, Shift, shifts_between
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item, Sheet, Slot
from rules.engine.statistics import Values
from rules.engine.systems import SYSTEMS
from rules.engine.wording import listed, number

DAMAGE = {ATTACK: "Damage", SECOND_ATTACK: "Off-hand damage"}
_TRIED = "tried on"


def places(book: Rulebook, sheet: Sheet) -> dict[Slot, list[str]]:
    """The keys of what fills each slot. A second or a two-handed weapon fills the Shield's."""
    found: dict[Slot, list[str]] = {slot: [] for slot in Slot}
    second = list(weapons(sheet))[1:]
    for key, item in equipped(sheet).items():
        if item.slot and key not in second:
            found[item.slot].append(key)
        if key in second or two_handed(book, item):
            found[Slot.SHIELD].append(key)
    return found


def problems(book: Rulebook, sheet: Sheet) -> list[str]:
    """A sentence for each rule that the equipped gear breaks, as a file's or an undo's can."""
    return list(dict.fromkeys(_problems(book, sheet)))


def new_problems(book: Rulebook, before: Sheet, after: Sheet) -> list[str]:
    known = problems(book, before)
    return [problem for problem in problems(book, after) if problem not in known]


def _problems(book: Rulebook, sheet: Sheet) -> Iterator[str]:
    system = SYSTEMS[book.system]
    for item in sorted((i for i in sheet.items.values() if i.equipped), key=lambda i: i.name):
        if item.condition == "broken":
            yield f"{item.name} is Broken, and cannot be equipped until it is repaired."
        elif item.slot not in system.slots:
            yield f"{item.name} fits none of the slots."
    held = list(weapons(sheet).values())
    if len(held) > 1:
        yield from (f"{w.name} takes both hands." for w in held if two_handed(book, w))
        yield from filter(None, [system.against_two_weapons(book, sheet, held)])
    lost = {name_key(each.subject): each.label for each in effects(book, sheet, Changes.NO_SLOT)}
    for slot, keys in places(book, sheet).items():
        for key in keys if slot in lost else ():
            name = sheet.items[key].name
            yield f"{name} needs the {SLOTS[slot]} slot, which {lost[slot]} rules out."
        if len(keys) > 1 and slot in system.slots:
            items = [sheet.items[key] for key in keys]
            names = listed(i.name + " (two-handed)" * two_handed(book, i) for i in items)
            yield f"{names} share the {system.slots[slot]} slot."


def stowed(item: Item) -> Item:
    return replace(item, equipped=False, off_hand=False)


def equip(book: Rulebook, sheet: Sheet, key: str, *, off_hand: bool = False) -> Sheet:
    """With the item equipped, and whatever was in its way unequipped."""
    item, filled = sheet.items[key], places(book, sheet)
    if not item.slot:
        raise Refused(f"{item.name} has no slot. Edit it to give it one.")
    main = filled[Slot.WEAPON]
    if off_hand and (item.slot != Slot.WEAPON or not main):
        raise Refused("Only a second weapon goes in the off hand.")
    needed = [Slot.SHIELD if off_hand else item.slot, *[Slot.SHIELD] * two_handed(book, item)]
    in_the_way = {other for slot in needed for other in filled[slot]}
    if off_hand:
        in_the_way -= set(main)
    items = {k: stowed(i) if k in in_the_way else i for k, i in sheet.items.items()}
    # A weapon that stays is marked with the hand that it is in, which a file may not have said.
    for other in weapons(sheet).keys() - in_the_way if item.slot == Slot.WEAPON else ():
        items[other] = replace(items[other], off_hand=not off_hand)
    after = replace(sheet, items=items | {key: replace(item, equipped=True, off_hand=off_hand)})
    if broken := new_problems(book, sheet, after):
        raise Refused(broken[0])
    return after


@dataclass(frozen=True)
class Comparison:
    shifts: list[Shift]
    replaced: list[str]
    """The names of what would be unequipped."""
    objection: str = ""
    """Why it cannot be equipped."""


class Fitting:
    """Tries items on one character, whether they are theirs or a shop's."""

    def __init__(self, book: Rulebook, sheet: Sheet) -> None:
        self.book, self.sheet = book, replace(sheet, items=equipped(sheet))
        self._now = figures(book, self.sheet)

    def on(self, item: Item, *, off_hand: bool = False) -> Comparison:
        holding = replace(self.sheet, items={**self.sheet.items, _TRIED: stowed(item)})
        try:
            after = equip(self.book, holding, _TRIED, off_hand=off_hand)
        except Refused as refusal:
            return Comparison([], [], str(refusal))
        replaced = [each.name for each in after.items.values() if not each.equipped]
        return Comparison(self.shifts_to(after), replaced)

    def off(self, key: str) -> Comparison:
        others = {other: item for other, item in self.sheet.items.items() if other != key}
        return Comparison(self.shifts_to(replace(self.sheet, items=others)), [])

    def shifts_to(self, sheet: Sheet) -> list[Shift]:
        return shifts_between(self._now, figures(self.book, sheet))


def figures(book: Rulebook, sheet: Sheet) -> Figures:
    """All that gear can move, apart from skills."""
    values = Values(book, sheet)
    found: Figures = {}
    live = (row.name for row in book.statistics.values() if not row.retired)
    for name in (*scores_of(book, sheet), *live):
        with suppress(Refused):
            found[name] = values[name], number(values[name])
    repertoire = Repertoire(book, sheet, day=0)
    for pin, label in DAMAGE.items():
        found[label] = 0, "none"
        if (attack := repertoire.pinned(pin)) and attack.action.formula:
            with suppress(Refused):
                ends = range_of(parse(attack.action.formula), values)
                found[label] = sum(ends), "–".join(map(number, dict.fromkeys(ends)))
    return found
