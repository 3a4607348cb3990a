"""The one lock that writes take: their campaign's row."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from characters.models import Character
from characters.models.campaign import Campaign
from characters.prepared import prepared
from rules.engine.errors import Refused


@contextmanager
def locked_campaign(campaign: Campaign, *, even_if_archived: bool = False) -> Iterator[Any]:
    """A transaction, and the campaign as it stands once no one else can write to it."""
    with transaction.atomic():
        fresh = campaign.lock()
        if fresh.archived and not even_if_archived:
            raise Refused("This campaign is archived. A GM can bring it back in its settings.")
        yield fresh


@prepared
def _member(campaign_id: UUID, pk: UUID) -> QuerySet[Character]:
    return Character.objects.present().filter(campaign_id=campaign_id, pk=pk).order_by()


@contextmanager
def locked(character: Character) -> Iterator[Character]:
    """A transaction, and the character as it stands under the lock."""
    with locked_campaign(character.campaign) as campaign:
        found = _member(campaign.pk, character.pk)
        if not found:
            raise Refused(f"{character.name} is no longer in this campaign.")
        found[0].campaign = campaign
        yield found[0]


def characters_in(campaign: Any, ids: Any, *, even_if_deleted: bool = False) -> list[Character]:
    """Those of the characters who are still at a locked table, freshly read."""
    found = campaign.characters.all() if even_if_deleted else campaign.characters.present()
    return list(found.filter(pk__in=ids))
