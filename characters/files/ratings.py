"""Keeps the ratings that a sheet arrives with: the build explains what it can of each."""

from collections.abc import Mapping
from dataclasses import replace

from characters.files.doubts import Doubts
from rules.engine.checks import Scene
from rules.engine.listing import lines, refs_of
from rules.engine.names import key_of, name_of
from rules.engine.rulebook import Rulebook
from rules.engine.rulings import Ruling
from rules.engine.sheet import HIGHEST_SCORE, Sheet
from rules.engine.systems import SYSTEMS
from rules.engine.systems.boogey.ratings import is_lore
from rules.engine.systems.ffrpg.ratings import free_rating, owned_ratings
from rules.engine.terms import total
from rules.engine.wording import listed

TAGGED, SECONDARY = "Tagged", "Secondary"


def _extra(sheet: Sheet, ref: str) -> int:
    return sheet.awards.get(ref, 0) + sheet.carried.get(ref, 0)


def written_ratings(book: Rulebook, sheet: Sheet) -> dict[str, int]:
    """What a player would write down: the skills bought or, where none are, every skill."""
    if "skills" in SYSTEMS[book.system].parts:
        owned = owned_ratings(book, sheet)
        refs = refs_of(book, list(owned))
        return {ref: owned[ref] + _extra(sheet, ref) for ref in refs if ref in owned}
    return {
        line.ref: line.rating.value
        for line in lines(Scene(book=book, sheet=sheet))
        if line.rating and (line.owned or not line.skill.specialised)
    }


def without_free_ratings(book: Rulebook, sheet: Sheet) -> Sheet:
    """The builder leaves out a skill that stands where everyone's starts."""
    skills = {
        ref: value
        for ref, value in sheet.skills.items()
        if value != free_rating(book.skills[key_of(ref)], Sheet(), ref) or ref in sheet.taught
    }
    return replace(sheet, skills=skills)


def keep_ratings(book: Rulebook, sheet: Sheet, written: Mapping[str, int], doubts: Doubts) -> Sheet:
    system = SYSTEMS[book.system]
    if "skills" in system.parts:
        bought = {ref: min(n - _extra(sheet, ref), HIGHEST_SCORE) for ref, n in written.items()}
        sheet = replace(sheet, skills={r: n for r, n in bought.items() if n > 0} | {**sheet.skills})
        now = written_ratings(book, sheet)
        gaps = {ref: n - now.get(ref, _extra(sheet, ref)) for ref, n in written.items()}
        # A 0 beside a skill is how a form says that it was not bought.
        return _carry(sheet, {ref: gap for ref, gap in gaps.items() if written[ref]})

    sheet, gaps = _work_out_choices(book, sheet, written, doubts), {}
    for ref, value in written.items():
        rating = system.rating(book, sheet, ref)
        if rating.value != value:
            gaps[ref] = value - total(t for t in rating.terms if t.ruling is not Ruling.CAP_LAST)
    sheet = _carry(sheet, gaps)
    doubts.remarks += [
        f"{name_of(book.skills, ref)} is written as {value}, but the rules hold it at {held}."
        for ref, value in written.items()
        if (held := system.rating(book, sheet, ref).value) != value
    ]
    return sheet


def _carry(sheet: Sheet, gaps: Mapping[str, int]) -> Sheet:
    carried = dict(sheet.carried)
    for ref, gap in gaps.items():
        carried[ref] = max(min(carried.get(ref, 0) + gap, HIGHEST_SCORE), -HIGHEST_SCORE)
    return replace(sheet, carried={ref: points for ref, points in carried.items() if points})


def _choose(sheet: Sheet, ref: str, choice: str) -> Sheet:
    if choice == TAGGED:
        return replace(sheet, tagged=tuple(sorted({*sheet.tagged, ref})))
    return replace(sheet, secondary=tuple(sorted({*sheet.secondary, ref})))


def _work_out_choices(
    book: Rulebook, sheet: Sheet, written: Mapping[str, int], doubts: Doubts
) -> Sheet:
    """Makes each choice that the percentages decide, and asks about the others."""
    system = SYSTEMS[book.system]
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
        # Where skills grow, an exact 25 may as well be 15 and 10 of growth.
        if counted or (exact and (ref in lore or "growth" not in system.parts)):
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
