"""A monster as one side of a contest, where it is a name and one of its ratings."""

from campaigns.requests.contests import Side
from rules.engine.checks import Basis
from rules.engine.errors import Refused
from rules.engine.monsters.ratings import rating_of
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.statuses.checks import altered
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Rating


def side_of(book: Rulebook, name: str, sheet: Sheet, ref: str, *, resisting: bool) -> Side:
    """With what its statuses do to that rating."""
    skill = SYSTEMS[book.system].skill(book, ref)
    if (own := rating_of(book, sheet.skills, ref, resisting=resisting)) is None:
        raise Refused(f"{name} has no rating in {skill.name}{', and no Sense' * resisting}.")
    return Side(name, rating=altered(book, sheet, skill, Basis(Rating.of(own))).rating.value)
