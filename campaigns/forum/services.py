"""What a GM does to the webhook and its unsent posts."""

from campaigns.forum.outbox import locked_outbox
from campaigns.models import Campaign
from rules.engine.errors import Refused


def set_address(campaign: Campaign, address: str, site: str, *, keep_posts: bool = False) -> None:
    """An empty address removes the webhook. Unsent posts follow to a new one only if asked."""
    with locked_outbox(campaign) as (fresh, outbox):
        if address != fresh.webhook_url:
            outbox.sent_at = None
            if not keep_posts:
                fresh.posts.all().delete()
        fresh.posts.update(refusal="")
        fresh.webhook_url, outbox.site = address, site
        fresh.save(update_fields=["webhook_url"])
        outbox.forget_trouble()
        fresh.notify(())


def queue_test(campaign: Campaign, site: str) -> None:
    with locked_outbox(campaign) as (fresh, outbox):
        if not fresh.webhook_url:
            raise Refused("Save a webhook’s address first.")
        outbox.site = site
        fresh.posts.create()
        fresh.notify(())


def retry(campaign: Campaign) -> None:
    with locked_outbox(campaign) as (fresh, outbox):
        fresh.posts.update(refusal="")
        outbox.forget_trouble()
        fresh.notify(())


def discard(campaign: Campaign, newest: int) -> None:
    """Drops the unsent posts that the GM's page knew of, and none made since."""
    with locked_outbox(campaign) as (fresh, outbox):
        fresh.posts.filter(pk__lte=newest).delete()
        if not outbox.stopped:
            outbox.forget_trouble()
        fresh.notify(())
