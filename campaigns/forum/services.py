"""What a GM does to the webhook and its unsent posts."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.forum.outbox import locked_outbox
from campaigns.models import Campaign, Delivery, Outbox
from characters.ledger.events import GMS, Kind, record
from characters.ledger.locking import require_gm
from characters.models.campaign import User
from rules.engine.errors import Refused


@contextmanager
def _locked(gm: User, campaign: Campaign) -> Iterator[tuple[Campaign, Outbox]]:
    with locked_outbox(campaign) as (fresh, outbox):
        require_gm(gm, fresh)
        yield fresh, outbox
        record(gm, fresh, Kind.WEBHOOK, GMS)


def set_address(
    gm: User, campaign: Campaign, address: str, site: str, *, keep_posts: bool = False
) -> None:
    """An empty address removes the webhook. Unsent posts follow to a new one only if asked."""
    with _locked(gm, campaign) as (fresh, outbox):
        if address != fresh.webhook_url:
            outbox.sent_at = None
            if not keep_posts:
                fresh.deliveries.all().delete()
        fresh.deliveries.update(refusal="")
        fresh.webhook_url, outbox.site = address, site
        fresh.save(update_fields=["webhook_url"])
        outbox.forget_trouble()


def set_posts(gm: User, campaign: Campaign, *, wanted: bool) -> None:
    """Whether the timeline's open posts go too. Those that have gone are edited either way."""
    with _locked(gm, campaign) as (fresh, outbox):
        outbox.with_posts = wanted
        if not wanted:
            fresh.deliveries.filter(topic=Delivery.Topic.POST, edit=False).delete()


def queue_test(gm: User, campaign: Campaign, site: str) -> None:
    with _locked(gm, campaign) as (fresh, outbox):
        if not fresh.webhook_url:
            raise Refused("Save a webhook’s address first.")
        outbox.site = site
        fresh.deliveries.create()


def retry(gm: User, campaign: Campaign) -> None:
    with _locked(gm, campaign) as (fresh, outbox):
        fresh.deliveries.update(refusal="")
        outbox.forget_trouble()


def discard(gm: User, campaign: Campaign, newest: int) -> None:
    """Drops the unsent posts that the GM's page knew of, and none made since."""
    with _locked(gm, campaign) as (fresh, outbox):
        fresh.deliveries.filter(pk__lte=newest).delete()
        if not outbox.stopped:
            outbox.forget_trouble()
