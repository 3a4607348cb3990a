"""Hands each campaign's next post to one sender at a time, and records what came of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import TYPE_CHECKING
from uuid import UUID, uuid4

from django.db.models import Max, Q
from django.utils import timezone

from campaigns.forum.address import webhook_at
from campaigns.forum.answers import CLAIM, RETRY_SECONDS, Answer, Fate, step
from campaigns.forum.messages import draft_of
from campaigns.forum.topics import deliveries_for
from campaigns.models import Campaign, Delivery, Outbox
from characters.ledger.events import GMS, Kind, record
from characters.ledger.locking import lock
from characters.models import Event

if TYPE_CHECKING:
    import httpx

# Discord counts refused requests over ten minutes, and each try during a ban adds to them.
BAN_SECONDS = (600, 1200, 2400, 3600)
NEVER_EDITED = (Delivery.Topic.TEST, Delivery.Topic.CALL, Delivery.Topic.FIGHT)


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
    """Reads each new event. Of one that is not for everyone, Discord gets no sign at all."""
    if campaign.webhook_url and event.everyone:
        Delivery.objects.bulk_create(deliveries_for(campaign, event))


def due() -> list[Campaign]:
    """Only reads, and with nothing to send is one query."""
    now = timezone.now()
    resting = Q(outbox__stopped=True) | Q(outbox__held_until__gt=now) | Q(outbox__retry_at__gt=now)
    waiting = Delivery.objects.filter(refusal="").values("campaign")
    found = list(Campaign.objects.filter(pk__in=waiting).exclude(resting))
    return [] if found and all_held_until() else found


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


def send(client: "httpx.Client", claim: Claim) -> Answer:
    # Most servers never post, and need not hold httpx in memory.
    from campaigns.forum.discord import deliver  # noqa: PLC0415

    webhook = webhook_at(claim.address)
    if webhook is None:
        return Answer(Fate.STOPPED, "The saved address is not a Discord webhook’s. Replace it.")
    draft = draft_of(claim.post, claim.site, webhook.place)
    return deliver(client, webhook, draft) if draft else Answer(Fate.NEEDLESS)


def settle(claim: Claim, answer: Answer) -> None:
    with locked_outbox(claim.post.campaign) as (fresh, outbox):
        post = fresh.deliveries.filter(pk=claim.post.pk)
        wait = step(BAN_SECONDS, outbox.failures) if answer.fate is Fate.BANNED else answer.wait
        wait_ends = timezone.now() + timedelta(seconds=wait)
        if answer.fate in (Fate.SENT, Fate.NEEDLESS):
            post.delete()
            _remember(claim, answer)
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


def _remember(claim: Claim, answer: Answer) -> None:
    post, webhook = claim.post, webhook_at(claim.address)
    if answer.message and webhook and post.topic not in NEVER_EDITED:
        post.campaign.discord_messages.update_or_create(
            place=webhook.place, topic=post.topic, subject=post.subject, defaults=answer.message
        )


def _note_answer(outbox: Outbox, answer: Answer) -> None:
    now = timezone.now()
    if answer.fate in (Fate.SENT, Fate.NEEDLESS, Fate.REFUSED):
        outbox.forget_trouble()
    else:
        outbox.trouble, outbox.stopped = answer.trouble, answer.fate is Fate.STOPPED
    if answer.fate is Fate.SENT:
        outbox.sent_at = now
    if answer.fate is Fate.FAILED:
        outbox.retry_at = now + timedelta(seconds=step(RETRY_SECONDS, outbox.failures))
    if answer.fate in (Fate.FAILED, Fate.BANNED):
        outbox.failures += 1
