"""The rolls that a person's characters are asked to make."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any
from uuid import UUID, uuid5

from django.db.models import CharField, DateTimeField, Exists, OuterRef, QuerySet

from campaigns.calls.call import Call, Source
from campaigns.models import Ask, Membership
from characters.ledger.events import Kind
from characters.models import Event, Secrecy
from characters.rolls.panel import answer_url
from characters.rolls.scenes import scene_of, tried_today
from characters.rolls.services import as_asked
from rules.engine.checks import Attempt
from rules.engine.errors import Refused
from rules.engine.names import key_of
from rules.engine.resolve import prepare, target_of
from rules.engine.wording import percent
from rules.queries import rows

_OPEN = Ask.objects.filter(
    state=Ask.State.OPEN,
    character__npc=False,
    character__benched=False,
    character__deleted_at=None,
)


@rows(
    "request",
    "character__campaign__rulebook",
    without=["character__campaign__rulebook__last_shipped"],
    called_at=DateTimeField,
    called_as=CharField,
)
def _asked_of(me: int, campaigns: list[UUID]) -> QuerySet[Ask]:
    calling = Event.objects.filter(subject=OuterRef("request_id"), called=me)[:1]
    asks = _OPEN.filter(character__owner=me, character__campaign__in=campaigns)
    return asks.annotate(called_at=calling.values("created_at"), called_as=calling.values("kind"))


def _load(memberships: list[Membership]) -> Iterator[Call]:
    me, seats = memberships[0].user_id, {each.campaign_id: each for each in memberships}
    tried = cache(tried_today)
    ask: Any
    for ask in _asked_of(me, list(seats)):
        if not (ask.unreadable or ask.character.unreadable):
            campaign = ask.character.campaign
            tries = tried(campaign, ask.skill) if key_of(ask.skill) in campaign.book.skills else {}
            yield _call(ask, tries, is_gm=seats[campaign.pk].is_gm)


def _call(ask: Any, tried: Mapping[str, int], *, is_gm: bool) -> Call:
    character, reason = ask.character, ask.request.reason
    barred = difficulty = odds = ""
    try:
        attempt = as_asked(Attempt(skill=ask.skill), ask.as_open())
        check = prepare(scene_of(character, tried=tried), attempt)
    except Refused as refusal:
        barred = str(refusal)
    else:
        if ask.hidden and not is_gm:
            difficulty = "Hidden difficulty"
        else:
            difficulty = check.difficulty.name if check.difficulty else ""
            odds = percent(target_of(check).chance)
    nudged = ask.called_as == Kind.NUDGE
    about = [
        f"The GM {'still waits for' if nudged else 'asks'} {ask.name}",
        barred,
        "" if ask.secrecy == Secrecy.OPEN else Secrecy(ask.secrecy).label,
        reason and f"“{reason}”",
        difficulty,
    ]
    return Call(
        id=uuid5(ask.uuid, ask.called_at.isoformat()) if nudged else ask.uuid,
        at=ask.called_at or ask.request.created_at,
        brief=f"Roll {ask.skill_name}",
        title=f"{ask.skill_name} {odds}".strip(),
        about=list(filter(None, about)),
        campaign=str(character.campaign_id),
        where="" if character.campaign.solo else character.campaign.name,
        face=character,
        url=answer_url(character, ask.skill, ask.uuid),
        ask=ask.uuid,
        barred=bool(barred),
        nudged=nudged,
    )


_THEIRS = _OPEN.filter(character__owner=OuterRef("user"), character__campaign=OuterRef("campaign"))
ASKS = Source(Exists(_THEIRS), _load)
