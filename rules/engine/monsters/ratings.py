"""A monster's skills and Senses, which are whole ratings that its GM types."""

import re
from collections.abc import Mapping

from rules.engine.monsters.monster import SENSE
from rules.engine.names import (
    LONGEST_NAME,
    find_specialised,
    fold,
    key_of,
    name_of,
    specialisation_of,
    specialise,
)
from rules.engine.rulebook import Rulebook
from rules.engine.terms import Term

_SENSE = re.compile(
    r"senses?(?: ?[(:] ?(?P<inside>[^()]+)\)?)?|(?P<before>.+) sense"
    r"|(?P<plain>sight|hearing|sound|smell|scent|touch|taste|vibration|life)",
    re.IGNORECASE,
)


def skill_named(book: Rulebook, name: str) -> str:
    """The reference of a skill or a Sense. Empty if it is neither."""
    if len(name) > LONGEST_NAME:
        return ""
    if found := find_specialised(book.skills, name):
        key, which = found
        return specialise(book.skills[key], which) if which else key
    if sense := _SENSE.fullmatch(name):
        which = sense["inside"] or sense["before"] or sense["plain"]
        return f"{SENSE}:{which.strip().capitalize()}" if which else SENSE
    aliased = (key for key, row in book.skills.items() if fold(name) in map(fold, row.aliases))
    return next(aliased, "")


def skill_label(book: Rulebook, ref: str) -> str:
    """The other way round from `skill_named`."""
    if key_of(ref) != SENSE:
        return name_of(book.skills, ref)
    which = specialisation_of(ref)
    return which if _SENSE.fullmatch(which) else f"Sense ({which})" if which else "Sense"


def skills_text(book: Rulebook, skills: Mapping[str, int]) -> str:
    return ", ".join(sorted(f"{skill_label(book, ref)} {n}" for ref, n in skills.items()))


def rating_of(
    book: Rulebook, skills: Mapping[str, int], ref: str, *, resisting: bool = False
) -> Term | None:
    """None if it has no such rating. To resist, its best Sense stands in for one that it lacks."""
    own = [each for each in (ref, key_of(ref)) if each in skills]
    senses = sorted(each for each in skills if key_of(each) == SENSE) if resisting else []
    best = own[0] if own else max(senses, key=skills.__getitem__, default="")
    return Term(skill_label(book, best), skills[best]) if best else None
