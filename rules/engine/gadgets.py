"""A gadget gives its maker a rating in one skill."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from rules.engine.errors import Refused
from rules.engine.names import fold
from rules.engine.sheet import Sheet
from rules.engine.terms import Rating, Term

GADGET = "Gadget"


def with_gadgets(sheet: Sheet, me: str, today: Callable[[], int]) -> Sheet:
    """With the rating of its best gadget in each skill, of those in hand which work."""
    ratings = sorted(
        (item.rating, fold(item.skill))
        for item in sheet.items.values()
        if item.skill and item.maker in ("", me) and item.in_hand(today()) and not item.condition
    )
    gadgets = {skill: rating for rating, skill in ratings}
    return sheet if gadgets == sheet.gadgets else replace(sheet, gadgets=gadgets)


def gadget_rating(sheet: Sheet, ref: str) -> int:
    return sheet.gadgets.get(fold(ref), 0) if sheet.gadgets else 0


def better_of(gadget: int, own: Callable[[], Rating]) -> Rating:
    """A gadget also serves for a skill that its maker could not try without it."""
    if not gadget:
        return own()
    with suppress(Refused):
        if (rating := own()).value >= gadget:
            return rating
    return Rating.of(Term(GADGET, gadget))
