"""Keeps what follows from a sheet with it, so that it is worked out once for all who ask."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet

P = ParamSpec("P")
T = TypeVar("T")


def remembered(
    function: Callable[Concatenate[Rulebook, Sheet, P], T],
) -> Callable[Concatenate[Rulebook, Sheet, P], T]:
    """Its callers share the result, and so must not change it."""

    @wraps(function)
    def once(book: Rulebook, sheet: Sheet, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (function, *args, *kwargs.items())
        kept: tuple[Rulebook, T] | None = sheet.worked_out.get(key)
        if kept is None or kept[0] is not book:
            kept = sheet.worked_out[key] = book, function(book, sheet, *args, **kwargs)
        return kept[1]

    return once
