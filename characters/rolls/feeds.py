"""Lists of the rolls that a viewer may see."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ParamSpec
from uuid import UUID

from django.db.models import CharField, F, QuerySet

from characters.models import Roll, Viewer
from characters.models.campaign import Campaign
from characters.rolls.visibility import SeenRoll, see, visible_to
from rules.queries import rows

P = ParamSpec("P")

_NAMES = {"roller_name": F("roller__username"), "asker_name": F("asker__username")}


@dataclass(frozen=True)
class Feed:
    rolls: list[SeenRoll]
    older: UUID | None
    """The roll to page back from, if there are more."""


def feed(rolls: QuerySet[Roll] | list[Roll], viewer: Viewer, size: int) -> Feed:
    found = list(rolls[: size + 1])
    seen = [shown for roll in found[:size] if (shown := see(roll, viewer))]
    return Feed(seen, found[size - 1].uuid if len(found) > size else None)


def rolls_for(campaign: Campaign, viewer: Viewer) -> QuerySet[Roll]:
    return Roll.objects.filter(visible_to(viewer), campaign_id=campaign.pk).annotate(**_NAMES)


def named(function: Callable[P, QuerySet[Roll]]) -> Callable[P, list[Roll]]:
    """Prepares a query that starts from `rolls_for`."""
    return rows(roller_name=CharField, asker_name=CharField)(function)


@named
def rolls_with(ids: list[UUID]) -> QuerySet[Roll]:
    """For ids that a campaign's events gave. Told the campaign too, SQLite walks all its rolls."""
    return Roll.objects.filter(uuid__in=ids).annotate(**_NAMES)
