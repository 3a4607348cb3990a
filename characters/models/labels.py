"""What to call each character in a list, so that two with one name can be told apart."""

from collections import defaultdict
from uuid import UUID

from django.db.models import QuerySet

from characters.models import Character
from rules.engine.names import LONGEST_NAME, fold
from rules.queries import columns

LONGEST_PLAYER = 30


@columns("pk", "campaign", "name", "npc", "owner__username")
def _present(campaigns: list[UUID]) -> QuerySet[Character]:
    return Character.objects.present().filter(campaign__in=campaigns)


def labels_in(*campaigns: UUID) -> dict[UUID, str]:
    """Namesakes gain their player's name, and a number if that is the same too.

    An NPC is always marked as one, so its label is for GMs only. It changes no player's label.
    """
    namesakes: dict[tuple[UUID, bool, str], list[tuple[UUID, str, str]]] = defaultdict(list)
    for pk, campaign, name, npc, player in _present(list(campaigns)):
        mark = "NPC" if npc else player[:LONGEST_PLAYER]
        namesakes[campaign, npc, fold(name)].append((pk, name, mark))
    labels = {}
    for (_, npc, _), group in namesakes.items():
        marks = numbered([mark for _, _, mark in group])
        for (pk, name, _), mark in zip(group, marks, strict=True):
            labels[pk] = _followed_by(name, f"({mark})") if npc or len(group) > 1 else name
    return labels


def numbered(names: list[str]) -> list[str]:
    """The same names, with 1, 2 and so on after those that repeat."""
    folded = [fold(name) for name in names]
    return [
        _followed_by(name, str(folded[: at + 1].count(key))) if folded.count(key) > 1 else name
        for at, (name, key) in enumerate(zip(names, folded, strict=True))
    ]


def _followed_by(name: str, mark: str) -> str:
    """A request stores a label where a name would go, so it must be no longer than one."""
    return f"{name[: LONGEST_NAME - len(mark) - 1]} {mark}"
