"""The HP, MP and gil that a character starts with, and the HP and MP of each later level."""

from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import effects, percent_terms
from rules.engine.levels.formulas import Sum, worked_out
from rules.engine.levels.rows import Gives
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.terms import Term, total

_STARTING = {"hp": Gives.STARTING_HP, "mp": Gives.STARTING_MP}
_GAINED = {"hp": Gives.HP_GAIN, "mp": Gives.MP_GAIN}


def built_level(sheet: Sheet) -> int:
    """The level without those that are still to be confirmed."""
    return max(sheet.level - sheet.level_ups, 1)


def _traits(book: Rulebook, sheet: Sheet, gauge: str, levels: int) -> list[Term]:
    return [Term(each.label, each.amount * levels) for each in effects(book, sheet, Changes(gauge))]


def starting(book: Rulebook, sheet: Sheet, gauge: str) -> Sum | None:
    """`gauge` is "hp" or "mp"."""
    level = built_level(sheet)
    found = worked_out(book, sheet, _STARTING[gauge], level)
    return found and found.plus(_traits(book, sheet, gauge, level))


def gains(book: Rulebook, sheet: Sheet, gauge: str) -> dict[int, Sum]:
    """By each level that is still to be confirmed."""
    found, traits = {}, _traits(book, sheet, gauge, 1)
    for level in range(built_level(sheet) + 1, sheet.level + 1):
        if gain := worked_out(book, sheet, _GAINED[gauge], level):
            short = 1 - total([*gain.terms, *traits]) if total(traits) < 0 else 0
            found[level] = gain.plus(traits + [Term("the least gain", short)] * (short > 0))
    return found


def starting_gil(book: Rulebook, sheet: Sheet) -> Sum | None:
    found = worked_out(book, sheet, Gives.STARTING_GIL, built_level(sheet))
    return found and found.plus(percent_terms(found.value or 0, effects(book, sheet, Changes.GIL)))


def lowest_availability(book: Rulebook, sheet: Sheet) -> int | None:
    found = worked_out(book, sheet, Gives.AVAILABILITY, built_level(sheet))
    return found.value if found else None


def working_of(book: Rulebook, field: str, before: Sheet, after: Sheet) -> str:
    """The sum behind a new maximum or new starting gil, if it is the rulebook's."""
    if field == "gil":
        given = after.starting_gil not in (None, before.starting_gil) and starting_gil(book, after)
        return (
            f"starting gil: {given.working}" if given and given.value == after.starting_gil else ""
        )
    gauge, now = field.removeprefix("max_"), getattr(after, field)
    if after.level_ups < before.level_ups and after.level == before.level:
        sums = [gain for at, gain in gains(book, before, gauge).items() if at <= built_level(after)]
        now -= getattr(before, field)
    else:
        sums = list(filter(None, [starting(book, after, gauge)]))
    fits = all(each.value is not None for each in sums) and now == sum(s.value or 0 for s in sums)
    return "; ".join(each.working for each in sums) if fits else ""
