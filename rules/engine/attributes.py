"""A sheet's attributes: its system's own, and those that its rulebook adds."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.systems import SYSTEMS


def full_names(book: Rulebook) -> dict[str, str]:
    """By short name, retired ones included."""
    added = {short: row.name for short, row in book.attributes.items()}
    return {**SYSTEMS[book.system].attributes, **added}


def scores_of(book: Rulebook, sheet: Sheet) -> dict[str, int]:
    """By short name. A retired one stays on the sheets that have changed it."""
    scores = {short: book.score(sheet, short) for short in full_names(book)}
    for short, row in book.attributes.items():
        if row.retired and scores[short] == row.start:
            del scores[short]
    return scores


def with_scores(book: Rulebook, sheet: Sheet, scores: Mapping[str, int]) -> Sheet:
    """An added one that is put at its start is left off, so that it follows the rulebook."""
    held = dict(sheet.attributes)
    for short, score in scores.items():
        if short not in book.attributes or score != book.attributes[short].start:
            held[short] = score
        elif held.get(short) != score:
            held.pop(short, None)
    return replace(sheet, attributes=held)
