"""Hands each campaign's next post to one sender at a time, and records what came of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from django.db.models import Max, Q
from django.utils import timezone

from campaigns.forum.answers import Answer, Fate
from campaigns.models import Campaign, Delivery
from campaigns.models.delivery import Outbox
from characters.ledger.events import GMS, Kind, record
from characters.ledger.locking import (
    lock,
)
from characters.models import Event

# Far longer than a try can take. Once it ends, the sender is taken to have died.
CLAIM = timedelta(minutes=2)
RETRY_SECONDS = (5, 15, 60, 300, 900)
# Discord counts refused requests over ten minutes, and each try during a ban adds to them.
BAN_SECONDS = (600, 1200, 2400, 3600)


@dataclass(frozen=True)
class Claim:
    id: UUID
    post: Delivery
    site: str
    address: str = field(repr=False)


@contextmanager
def locked_outbox(campaign: Campaign) -> Iterator[tuple[Campaign, Outbox]]:
    """The campaign and its outbox under the campaign's lock. The outbox is saved afterwards."""
    with lock(campaign) as fresh:
        outbox, _ = Outbox.objects.get_or_create(campaign=fresh)
        yield fresh, outbox
        outbox.save()


def queue(campaign: Campaign, event: Event) -> None:
    """Reads each new event, and makes a post of a roll or a request that is open to everyone."""
    if not (campaign.webhook_url and event.everyone and event.subject):
        return
    if event.kind in (Kind.ROLL, Kind.REVEAL):
        campaign.deliveries.create(roll=campaign.rolls.only("pk").get(uuid=event.subject))
    elif event.kind == Kind.REQUEST:
        campaign.deliveries.create(request_id=event.subject)


def due_campaigns() -> list[Campaign]:
    """Only reads, and with nothing to send is one query."""
    now = timezone.now()
    resting = Q(outbox__stopped=True) | Q(outbox__held_until__gt=now) | Q(outbox__retry_at__gt=now)
    waiting = Delivery.objects.filter(refusal="").values("campaign")
    due = list(Campaign.objects.filter(pk__in=waiting).exclude(resting))
    return [] if due and all_held_until() else due


def all_held_until() -> datetime | None:
    """The end of Discord's hold on every campaign, if there is one now."""
    holding = Outbox.objects.filter(all_held_until__gt=timezone.now())
    until: datetime | None = holding.aggregate(until=Max("all_held_until"))["until"]
    return until


def claim_next(campaign: Campaign) -> Claim | None:
    with locked_outbox(campaign) as (fresh, outbox):
        if fresh.deleted_at or not fresh.webhook_url:
            fresh.deliveries.all().delete()
            return None
        post, now = fresh.deliveries.filter(refusal="").first(), timezone.now()
        if post is None or outbox.stopped or outbox.next_try > now or all_held_until():
            return None
        outbox.claim, outbox.held_until = uuid4(), now + CLAIM
        return Claim(outbox.claim, post, outbox.origin, fresh.webhook_url)


def settle(claim: Claim, answer: Answer) -> None:
    with locked_outbox(claim.post.campaign) as (fresh, outbox):
        post = fresh.deliveries.filter(pk=claim.post.pk)
        wait = _step(BAN_SECONDS, outbox) if answer.fate is Fate.BANNED else answer.wait
        wait_ends = timezone.now() + timedelta(seconds=wait)
        if answer.fate is Fate.SENT:
            post.delete()
        if answer.everywhere:
            outbox.all_held_until = wait_ends
        if outbox.claim != claim.id:
            return
        outbox.claim, outbox.held_until = None, wait_ends
        # What the old address said is no news of a new one.
        if fresh.webhook_url != claim.address:
            return
        if answer.fate is Fate.REFUSED:
            post.update(refusal=answer.trouble)
        was_troubled = bool(outbox.trouble)
        _note_answer(outbox, answer)
        if answer.trouble or was_troubled or not fresh.deliveries.filter(refusal="").exists():
            record(None, fresh, Kind.WEBHOOK, GMS)


def _note_answer(outbox: Outbox, answer: Answer) -> None:
    now = timezone.now()
    if answer.fate in (Fate.SENT, Fate.REFUSED):
        outbox.forget_trouble()
    else:
        outbox.trouble, outbox.stopped = answer.trouble, answer.fate is Fate.STOPPED
    if answer.fate is Fate.SENT:
        outbox.sent_at = now
    if answer.fate is Fate.FAILED:
        outbox.retry_at = now + timedelta(seconds=_step(RETRY_SECONDS, outbox))
    if answer.fate in (Fate.FAILED, Fate.BANNED):
        outbox.failures += 1


def _step(waits: tuple[int, ...], outbox: Outbox) -> int:
    return waits[min(outbox.failures, len(waits) - 1)]
