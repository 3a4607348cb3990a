"""Hands each device's next notice to one sender at a time, and records what came of it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from campaigns.forum.answers import CLAIM, RETRY_SECONDS, Answer, Fate, step
from campaigns.models import Campaign, Device, Notice
from campaigns.notices.services import is_signed_out
from campaigns.notices.wording import payload_of
from characters.models import Event

if TYPE_CHECKING:
    import httpx

LIFETIME = timedelta(days=2)
"""How long a notice waits for its device, here and at the push service together."""


@dataclass(frozen=True)
class Claim:
    notice: Notice
    until: datetime


def queue(campaign: Campaign, event: Event) -> None:
    """Reads each new event, and makes a notice for each device of those whom it calls."""
    if settings.BEHIND_HTTPS and event.calls:
        devices = Device.objects.filter(user__in=event.calls).values_list("pk", flat=True)
        Notice.objects.bulk_create(Notice(device_id=pk, event=event) for pk in devices)


def due() -> list[UUID]:
    if not settings.BEHIND_HTTPS:
        return []
    waiting = Device.objects.filter(pk__in=Notice.objects.values("device"))
    return list(waiting.filter(held_until__lte=timezone.now()).values_list("pk", flat=True))


def claim_next(device: UUID) -> Claim | None:
    now, itself = timezone.now(), Device.objects.filter(pk=device)
    with transaction.atomic():
        # Of senders that come at once, the database lets only one find it free.
        if not itself.filter(held_until__lte=now).update(held_until=now + CLAIM):
            return None
        notices = Notice.objects.filter(device=device).select_related("device__user", "event")
        if notice := notices.first():
            return Claim(notice, now + CLAIM)
        itself.update(held_until=now)
        return None


def send(client: "httpx.Client", claim: Claim) -> Answer:
    from campaigns.notices.push import deliver  # noqa: PLC0415 - see its docstring

    notice = claim.notice
    if is_signed_out(notice.device):
        return Answer(Fate.STOPPED)
    ttl = int((notice.created_at + LIFETIME - timezone.now()).total_seconds())
    payload = payload_of(notice) if ttl > 0 else None
    return deliver(client, notice.device, payload, ttl) if payload else Answer(Fate.NEEDLESS)


@transaction.atomic
def settle(claim: Claim, answer: Answer) -> None:
    device, now = claim.notice.device, timezone.now()
    if answer.fate is Fate.STOPPED:
        Device.objects.filter(pk=device.pk).delete()
        return
    device.held_until = now
    if answer.fate is Fate.FAILED:
        wait = max(answer.wait, step(RETRY_SECONDS, device.failures))
        device.held_until += timedelta(seconds=wait)
    else:
        Notice.objects.filter(pk=claim.notice.pk).delete()
    if answer.fate is not Fate.NEEDLESS:
        device.trouble = answer.trouble
        device.failures = device.failures + 1 if answer.fate is Fate.FAILED else 0
    Device.objects.filter(pk=device.pk, held_until=claim.until).update(
        held_until=device.held_until,
        trouble=device.trouble,
        failures=device.failures,
        sent_at=now if answer.fate is Fate.SENT else device.sent_at,
    )
