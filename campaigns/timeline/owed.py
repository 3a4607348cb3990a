"""What GMs owe players for their rolls, such as a Scan's fact. A GM's reply settles it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.models import Post
from characters.models import Roll


class Debt(NamedTuple):
    roll: Roll
    text: str


def owing(campaign_ids: Collection[UUID]) -> QuerySet[Roll]:
    """For GMs only: that anything is owed gives a secret roll's result away."""
    answers = Post.objects.filter(roll=OuterRef("pk"), by_gm=True, deleted_by=None)
    rolls = Roll.objects.filter(campaign_id__in=campaign_ids, owed=True, voided=False)
    return rolls.exclude(Exists(answers))


def debts(rolls: Iterable[Roll]) -> list[Debt]:
    return [
        Debt(roll, ". ".join(effect.owed for effect in roll.verdict.effects if effect.owed))
        for roll in rolls
        if not roll.unreadable
    ]
