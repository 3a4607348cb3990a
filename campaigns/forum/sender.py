"""Empties the outboxes, away from any request. No lock is held while Discord answers."""

import logging
import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from django.db import connection

from campaigns.forum import outbox
from campaigns.forum.answers import Answer, Fate
from campaigns.forum.messages import message_for

if TYPE_CHECKING:
    import httpx

POLL_SECONDS = 1.0
# Discord allows a server 50 requests a second, over all of its processes.
SECONDS_BETWEEN_POSTS = 0.2
SECONDS_AFTER_AN_ERROR = 30.0
SECONDS_TO_STOP = 5

logger = logging.getLogger(__name__)


def start(transport: "httpx.BaseTransport | None" = None) -> Callable[[], None]:
    """Sends from a daemon thread. Returns the function that stops it."""
    stopping = threading.Event()
    thread = threading.Thread(target=_run, args=(transport, stopping), name="webhook", daemon=True)
    thread.start()

    def stop() -> None:
        stopping.set()
        thread.join(SECONDS_TO_STOP)

    return stop


def send_due(client: "httpx.Client") -> int:
    """Sends all that can go now, without waiting for anything. Returns how many Discord took."""
    return sum(answer.fate is Fate.SENT for answer in _tries(client))


def _run(transport: "httpx.BaseTransport | None", stopping: threading.Event) -> None:
    while not stopping.wait(POLL_SECONDS):
        try:
            if outbox.due_campaigns():
                _send_until(stopping, transport)
        except Exception:
            logger.exception("The webhook's sender failed, and will try again.")
            # The database may have restarted, and the next query makes a new connection.
            connection.close()
            stopping.wait(SECONDS_AFTER_AN_ERROR)
    connection.close()


def _send_until(stopping: threading.Event, transport: "httpx.BaseTransport | None") -> None:
    from campaigns.forum.discord import connect  # noqa: PLC0415 - as in `_try`

    with connect(transport) as client:
        for _ in _tries(client):
            if stopping.wait(SECONDS_BETWEEN_POSTS):
                return


def _tries(client: "httpx.Client") -> Iterator[Answer]:
    """One post from each campaign in turn, so that a long queue holds up nobody else."""
    while due := outbox.due_campaigns():
        for campaign in due:
            if claim := outbox.claim_next(campaign):
                answer = _try(client, claim)
                outbox.settle(claim, answer)
                yield answer


def _try(client: "httpx.Client", claim: outbox.Claim) -> Answer:
    # Most servers never post, and need not hold httpx in memory.
    from campaigns.forum.discord import deliver  # noqa: PLC0415

    try:
        message = message_for(claim.post, claim.site)
    except Exception:
        logger.exception("Delivery %s could not be worded.", claim.post.pk)
        return Answer(Fate.REFUSED, "It could not be worded. The server’s log says why.")
    return deliver(client, claim.address, message)
