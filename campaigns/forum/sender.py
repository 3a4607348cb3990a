"""Empties the outboxes, Discord's and the phones', away from any request."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, cast

from django.conf import settings
from django.db import Error, connection

from campaigns.forum.answers import Answer, Fate

if TYPE_CHECKING:
    import httpx

POLL_SECONDS = 1.0
# Discord allows a server 50 requests a second, over all of its processes.
SECONDS_BETWEEN_POSTS = 0.2
SECONDS_AFTER_AN_ERROR = 30.0
SECONDS_TO_STOP = 5

logger = logging.getLogger(__name__)


class Outbox(Protocol):
    """A module in `OUTBOXES`. It has a queue for each of its recipients."""

    def due(self) -> Sequence[Any]:
        """The recipients with something that can go now. One query, which only reads."""

    def claim_next(self, recipient: Any) -> Any:
        """The head of a queue, which no other sender then gets. None if one already has it."""

    def send(self, client: "httpx.Client", claim: Any) -> Answer:
        """Words it as things now stand, and sends it. No lock is held meanwhile."""

    def settle(self, claim: Any, answer: Answer) -> None:
        """Records what came of it, and ends the claim."""


def start(transport: "httpx.BaseTransport | None" = None) -> Callable[[], None]:
    """Sends from a daemon thread. Returns the function that stops it."""
    stopping = threading.Event()
    thread = threading.Thread(target=_run, args=(transport, stopping), name="sender", daemon=True)
    thread.start()

    def stop() -> None:
        stopping.set()
        thread.join(SECONDS_TO_STOP)

    return stop


def _outboxes() -> list[Outbox]:
    return [cast(Outbox, import_module(name)) for name in settings.OUTBOXES]


def _run(transport: "httpx.BaseTransport | None", stopping: threading.Event) -> None:
    while not stopping.wait(POLL_SECONDS):
        try:
            if any(outbox.due() for outbox in _outboxes()):
                _send_until(stopping, transport)
        except Exception:
            logger.exception("The outboxes’ sender failed, and will try again.")
            # The database may have restarted, and the next query makes a new connection.
            connection.close()
            stopping.wait(SECONDS_AFTER_AN_ERROR)
    connection.close()


def _send_until(stopping: threading.Event, transport: "httpx.BaseTransport | None") -> None:
    # Most servers never send, and need not hold httpx in memory.
    from campaigns.forum.client import connect  # noqa: PLC0415

    with connect(transport) as client:
        for _ in rounds(client):
            if stopping.wait(SECONDS_BETWEEN_POSTS):
                return


def rounds(client: "httpx.Client") -> Iterator[list[Answer]]:
    """One try from each outbox in turn, until all are idle."""
    outboxes = [_tries(outbox, client) for outbox in _outboxes()]
    while answers := [answer for tries in outboxes if (answer := next(tries))]:
        yield answers


def _tries(outbox: Outbox, client: "httpx.Client") -> Iterator[Answer | None]:
    """One for each recipient in turn, so that a long queue holds up nobody else. None if idle."""
    while True:
        if not (due := outbox.due()):
            yield None
        for recipient in due:
            if claim := outbox.claim_next(recipient):
                answer = _try(outbox, client, claim)
                outbox.settle(claim, answer)
                yield answer


def _try(outbox: Outbox, client: "httpx.Client", claim: Any) -> Answer:
    try:
        return outbox.send(client, claim)
    except Error:
        # The database is at fault and not the message, which goes when its claim ends.
        raise
    except Exception:
        logger.exception("A message could not be worded.")
        return Answer(Fate.REFUSED, "It could not be worded. The server’s log says why.")
