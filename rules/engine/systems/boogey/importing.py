"""Works out a build's choices from the percentages that a sheet arrives with."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.names import name_of
from rules.engine.rulebook import Rulebook
from rules.engine.rulings import Ruling
from rules.engine.sheet import Sheet
from rules.engine.system import Doubts, System, carry
from rules.engine.systems.boogey.ratings import is_lore
from rules.engine.terms import total
from rules.engine.wording import listed

TAGGED, SECONDARY = "Tagged", "Secondary"


def keep_percentages(
    system: System, book: Rulebook, sheet: Sheet, written: Mapping[str, int], doubts: Doubts
) -> Sheet:
    sheet, gaps = _work_out_choices(system, book, sheet, written, doubts), {}
    for ref, value in written.items():
        rating = system.rating(book, sheet, ref)
        if rating.value != value:
            gaps[ref] = value - total(t for t in rating.terms if t.ruling is not Ruling.CAP_LAST)
    sheet = carry(sheet, gaps)
    doubts.remarks += [
        f"{name_of(book.skills, ref)} is written as {value}, but the rules hold it at {held}."
        for ref, value in written.items()
        if (held := system.rating(book, sheet, ref).value) != value
    ]
    return sheet


def _choose(sheet: Sheet, ref: str, choice: str) -> Sheet:
    if choice == TAGGED:
        return replace(sheet, tagged=tuple(sorted({*sheet.tagged, ref})))
    return replace(sheet, secondary=tuple(sorted({*sheet.secondary, ref})))


def _work_out_choices(
    system: System, book: Rulebook, sheet: Sheet, written: Mapping[str, int], doubts: Doubts
) -> Sheet:
    """Makes each choice that the percentages decide, and asks about the others."""
    room = {pool.key: max(pool.left, 0) for pool in system.choices(book, sheet)}
    lore = {ref for ref in written if is_lore(book, system.skill(book, ref))}
    # For each skill that is higher than it would be unchosen: what each choice leaves unexplained.
    fits: dict[str, dict[str, int]] = {}
    for ref, value in written.items():
        if system.trained(book, sheet, ref) or system.rating(book, sheet, ref).value >= value:
            continue
        choices = [TAGGED] if ref in lore else [c for c in (TAGGED, SECONDARY) if room[c.lower()]]
        gaps = {c: value - system.rating(book, _choose(sheet, ref, c), ref).value for c in choices}
        if possible := {choice: gap for choice, gap in gaps.items() if gap >= 0}:
            fits[ref] = possible

    primary = [possible for ref, possible in fits.items() if ref not in lore]
    few_tags = sum(TAGGED in possible for possible in primary) <= room["tagged"]
    tags = min(sum(TAGGED in possible for possible in primary), room["tagged"])
    few_in_all = len(primary) - tags <= room["secondary"]
    decided: dict[str, list[str]] = {TAGGED: [], SECONDARY: []}
    for ref, possible in fits.items():
        best, exact = next(iter(possible)), list(possible.values()).count(0) == 1
        # With no more candidates than there are choices, counting decides it.
        counted = few_tags if best == TAGGED else few_in_all
        counted = len(fits) - len(primary) <= room["lore"] if ref in lore else counted
        # Where skills grow, an exact Tagged bonus may as well be Secondary and growth.
        if counted or (exact and (ref in lore or not system.grows)):
            choice = best
            decided[choice].append(system.name(book, ref))
        else:
            text = f"The percentages do not decide what {system.name(book, ref)} is."
            choice = doubts.ask(text, list(possible), otherwise="Neither: carry the rating over")
        sheet = _choose(sheet, ref, choice) if choice else sheet
    doubts.remarks += [
        f"Worked out from the percentages as {choice}: {listed(names)}."
        for choice, names in decided.items()
        if names
    ]
    return sheet
