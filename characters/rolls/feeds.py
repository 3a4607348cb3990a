"""Lists of the rolls that a viewer may see."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet

from characters.ledger.seats import Viewer
from characters.models import Roll
from characters.models.campaign import Campaign
from characters.prepared import prepared
from characters.rolls.visibility import SeenRoll, see, visible_to

_NAMES = {"roller_name": F("roller__username"), "asker_name": F("asker__username")}


@dataclass(frozen=True)
class Feed:
    rolls: list[SeenRoll]
    older: UUID | None
    """The roll to page back from, if there are more."""


def visible_rolls(campaign_id: UUID, viewer: Viewer) -> QuerySet[Roll]:
    rolls = Roll.objects.filter(visible_to(viewer), campaign_id=campaign_id)
    return rolls.annotate(**_NAMES)


def newer_than(rolls: QuerySet[Roll], uuid: UUID) -> QuerySet[Roll]:
    return rolls.filter(pk__gt=Roll.objects.filter(uuid=uuid).values("pk")[:1])


def _page(found: list[Roll], viewer: Viewer, size: int) -> Feed:
    seen = [shown for roll in found[:size] if (shown := see(roll, viewer))]
    return Feed(seen, found[size - 1].uuid if len(found) > size else None)


def feed(rolls: QuerySet[Roll], viewer: Viewer, size: int) -> Feed:
    return _page(list(rolls[: size + 1]), viewer, size)


def live_feed(size: int, narrow: Callable[..., QuerySet[Roll]]) -> Callable[..., Feed]:
    """A feed that open pages keep asking for. `narrow` takes the visible rolls and any values."""

    def build(is_gm: bool) -> Callable[..., list[Roll]]:
        def rolls(campaign_id: UUID, user_id: int, *values: Any) -> QuerySet[Roll]:
            return narrow(visible_rolls(campaign_id, Viewer(user_id, is_gm)), *values)[: size + 1]

        return prepared(rolls)

    queries = {is_gm: build(is_gm) for is_gm in (False, True)}

    def run(campaign: Campaign, viewer: Viewer, *values: Any) -> Feed:
        return _page(queries[viewer.is_gm](campaign.pk, viewer.user_id, *values), viewer, size)

    return run


def rolls_for(campaign: Campaign, viewer: Viewer) -> QuerySet[Roll]:
    return visible_rolls(campaign.pk, viewer)
