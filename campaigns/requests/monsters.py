"""Monsters as the sides of a contest, where each is a name and one of its ratings."""

from collections.abc import Iterable, Mapping

from campaigns.requests.contests import Side
from rules.engine.errors import Refused
from rules.engine.monsters.group import Group
from rules.engine.monsters.ratings import rating_of
from rules.engine.names import name_of
from rules.engine.rulebook import Rulebook


def side_of(
    book: Rulebook, name: str, skills: Mapping[str, int], ref: str, *, resisting: bool
) -> Side:
    if (rating := rating_of(book, skills, ref, resisting=resisting)) is None:
        skill = name_of(book.skills, ref)
        raise Refused(f"{name} has no rating in {skill}{', and no Sense' * resisting}.")
    return Side(name, rating=rating.amount)


def sides_of(book: Rulebook, groups: Iterable[Group], ref: str, *, resisting: bool) -> list[Side]:
    return [
        side_of(book, group.name, group.sheet.skills, ref, resisting=resisting)
        for group in groups
        for _ in range(group.count)
    ]
