"""The WebSocket of each open tab, at `/live/`, with `?campaign=ID` if its page is a campaign's.

A page about one character adds `&character=ID`.
The tab says only whether it is `visible` or `hidden`, and is answered `ok`.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl
from uuid import UUID

from django.conf import settings
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host

from campaigns.live.hub import Hub
from campaigns.live.tabs import Ending, Tab, Word

PATH = "/live/"
# As short as it can be, since a closing frame may be this long.
LONGEST_MESSAGE = 125
Asgi = Callable[..., Any]


class Sockets:
    """An ASGI application that takes the WebSockets, and passes all else on to the site."""

    def __init__(self, site: Asgi, hub: Hub, most: int) -> None:
        self.site, self.hub, self.room = site, hub, most

    async def __call__(self, scope: dict[str, Any], receive: Asgi, send: Asgi) -> None:
        if scope["type"] != "websocket":
            await self.site(scope, receive, send)
            return
        await receive()
        socket = Socket(send)
        tab = _tab_of(scope, socket) if self.room > 0 else None
        if tab is None:
            await socket.say(Ending.TRY_LATER)
            return
        # The scope lasts as long as the socket, and nothing reads these again.
        scope["headers"].clear()
        self.room -= 1
        self.hub.arrive(tab)
        try:
            while (message := await receive())["type"] == "websocket.receive":
                tab.visible = message.get("text") == "visible"
                if socket.accepted:
                    await socket.say(Word.OK)
        finally:
            socket.ended = True
            self.room += 1
            self.hub.leave(tab)


class Socket:
    __slots__ = ("accepted", "ended", "loop", "send")

    def __init__(self, send: Asgi) -> None:
        self.send, self.loop = send, asyncio.get_running_loop()
        self.accepted = self.ended = False

    def tell(self, what: Word | Ending) -> None:
        """From the hub's thread."""
        if not self.ended:
            asyncio.run_coroutine_threadsafe(self.say(what), self.loop)

    async def say(self, what: Word | Ending) -> None:
        """The first word accepts the socket. An ending before that refuses it, with a 403."""
        if self.ended:
            return
        message: dict[str, object]
        if isinstance(what, Ending):
            self.ended, message = True, {"type": "websocket.close", "code": what.value}
        elif self.accepted:
            message = {"type": "websocket.send", "text": what.value}
        else:
            self.accepted, message = True, {"type": "websocket.accept"}
        # The other end has gone, or uvicorn has just hung up on it.
        with suppress(OSError, RuntimeError):
            await self.send(message)


def _tab_of(scope: Mapping[str, Any], socket: Socket) -> Tab | None:
    headers = {name.decode().lower(): value.decode("latin-1") for name, value in scope["headers"]}
    key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    if scope["path"] != PATH or not _is_ours(headers.get("origin", ""), headers.get("host", "")):
        return None
    query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
    try:
        campaign, character = (
            UUID(query[name]) if name in query else None for name in ("campaign", "character")
        )
    except ValueError:
        return None
    # A NUL in a key would fail the query that the other arrivals share.
    return Tab(key, campaign, socket.tell, character=character) if key.isalnum() else None


def _is_ours(origin: str, host: str) -> bool:
    """Browsers let any site open a socket. Only those that may send our forms are taken."""
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    domain, _ = split_domain_port(host)
    direct = not settings.BEHIND_HTTPS and origin == f"http://{host}"
    return bool(direct and domain and validate_host(domain, settings.ALLOWED_HOSTS))
