"""A gadget gives its maker a rating in one skill."""

from collections.abc import Callable
from contextlib import suppress

from rules.engine.checks import Scene
from rules.engine.errors import Refused
from rules.engine.names import fold
from rules.engine.terms import Rating, Term

GADGET = "Gadget"


def gadget_rating(scene: Scene, ref: str) -> int:
    """That of the best one in hand which works, or 0."""
    ratings = (
        item.rating
        for item in scene.sheet.items.values()
        if item.skill and fold(item.skill) == fold(ref) and item.maker in ("", scene.me)
        if item.in_hand(scene.day) and not item.condition
    )
    return max(ratings, default=0)


def better_of(gadget: int, own: Callable[[], Rating]) -> Rating:
    """A gadget also serves for a skill that its maker could not try without it."""
    if not gadget:
        return own()
    with suppress(Refused):
        if (rating := own()).value >= gadget:
            return rating
    return Rating.of(Term(GADGET, gadget))
