"""A sheet's ratings as a player writes them down."""

from dataclasses import replace

from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.skill_lines import refs_of
from rules.engine.systems import SYSTEMS


def written_ratings(book: Rulebook, sheet: Sheet) -> dict[str, int]:
    """In the rulebook's order."""
    ratings = SYSTEMS[book.system].written_ratings(book, sheet)
    return {ref: ratings[ref] for ref in refs_of(book, list(ratings)) if ref in ratings}


def without_free_ratings(book: Rulebook, sheet: Sheet) -> Sheet:
    """The builder leaves out a skill that stands where everyone's starts."""
    system = SYSTEMS[book.system]
    skills = {
        ref: value
        for ref, value in sheet.skills.items()
        if value != system.unbought(book, system.blank(book), ref) or ref in sheet.taught
    }
    return replace(sheet, skills=skills)
