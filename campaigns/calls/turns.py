"""The fights in which it is a person's turn."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.calls.call import Call, Source
from campaigns.models import Fight, Membership
from rules.addresses import address
from rules.queries import rows


@rows("campaign", "call", "acting__character", without=["dice", "acting__character__data"])
def _running_in(campaigns: list[UUID]) -> QuerySet[Fight]:
    return Fight.objects.filter(running=True, campaign__in=campaigns)


def _load(memberships: list[Membership]) -> Iterator[Call]:
    for fight in _running_in([each.campaign_id for each in memberships]):
        if not fight.unreadable:
            yield Call(
                id=fight.turn,
                at=fight.call.created_at if fight.call else fight.created_at,
                brief="Your turn",
                title=fight.whose_turn,
                about=list(filter(None, [fight.name, fight.order.title])),
                campaign=str(fight.campaign_id),
                where="" if fight.campaign.solo else fight.campaign.name,
                face=fight.acting.character if fight.acting else str(fight),
                url=address("fight", fight.campaign_id),
                verb="Play",
                turn=True,
            )


_THEIRS = Fight.objects.filter(campaign=OuterRef("campaign")).waiting_for(OuterRef("user"))
TURNS = Source(Exists(_THEIRS), _load)
