"""What each possible number in a table comes to for players."""

from typing import NamedTuple

from rules.engine.rulebook import Rulebook, Task
from rules.engine.settings import Settings
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Rating, Term
from rules.engine.wording import percent


class Preview(NamedTuple):
    shown: str
    odds: str
    """Those of a typical character."""


def typical_rating(system: str) -> str:
    return SYSTEMS[system].rating_format.format(SYSTEMS[system].typical_rating)


def previews(book: Rulebook, settings: Settings) -> dict[int, Preview]:
    system = SYSTEMS[book.system]
    basis = system.bare_basis(book, "", Rating.of(Term("Typical", system.typical_rating)))
    return {
        number: Preview(
            system.difficulty_text(number, settings),
            percent(system.target(basis, Task(key="", name="", number=number), settings).chance),
        )
        for number in range(system.scale.lowest, system.scale.highest + 1)
    }
