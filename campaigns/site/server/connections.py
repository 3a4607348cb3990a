"""Limits on the server's connections: how many, and how long one may take to ask."""

import asyncio
import sys
from contextlib import suppress

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from campaigns.site.server.edge import SECONDS_TO_SEND

if sys.platform != "win32":
    import resource

MOST_CONNECTIONS = 12_000
# Twice as many, because a connection past the limit needs one to be told so.
OPEN_FILES = 2 * MOST_CONNECTIONS
# macOS may refuse more, though it says that there is no hard limit.
OPEN_FILES_ON_A_MAC = 10_240
LONGEST_HEAD = 2**18


def make_room() -> int:
    """Raises the limit on open files, which can be as low as 256. Returns how many may connect."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= OPEN_FILES:
        return MOST_CONNECTIONS
    for files in (max(soft, OPEN_FILES_ON_A_MAC), OPEN_FILES):
        wanted = files if hard == resource.RLIM_INFINITY else min(files, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0] // 2


class Connection(HttpToolsProtocol):
    """Closes on a request that never ends, which uvicorn would wait for, and buffer, for ever.

    It overrides only the callbacks that asyncio and httptools define.
    """

    # Longer than the edge's deadline, so that a late body is answered there.
    seconds_to_ask: float = SECONDS_TO_SEND + 5
    deadline_timer: asyncio.TimerHandle | None = None
    head_length: int | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.hang_up = transport.close
        self._start_timer()

    def data_received(self, data: bytes | memoryview) -> None:
        super().data_received(data)
        if self.head_length is not None:
            self.head_length += len(data)
            if self.head_length > LONGEST_HEAD:
                self.hang_up()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.head_length = 0
        self._start_timer()

    def on_headers_complete(self) -> None:
        self.head_length = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._stop_timer()
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def _start_timer(self) -> None:
        self._stop_timer()
        loop = asyncio.get_running_loop()
        self.deadline_timer = loop.call_later(self.seconds_to_ask, self.hang_up)

    def _stop_timer(self) -> None:
        if self.deadline_timer:
            self.deadline_timer.cancel()
