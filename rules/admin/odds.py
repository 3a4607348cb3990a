"""The odds that each possible number in a table gives a typical character."""

from rules.engine.checks import Basis
from rules.engine.rulebook import Task
from rules.engine.settings import Settings
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Rating, Term
from rules.engine.wording import percent


def typical_rating(system: str) -> str:
    return SYSTEMS[system].rating_format.format(SYSTEMS[system].typical_rating)


def typical_odds(key: str, settings: Settings) -> dict[int, str]:
    system = SYSTEMS[key]
    basis = Basis(Rating.of(Term("Typical", system.typical_rating)))
    return {
        number: percent(system.target(basis, Task(key="", name="", number=number), settings).chance)
        for number in range(system.scale.lowest, system.scale.highest + 1)
    }
