"""Reads each request's whole body before the site sees any of it.

A slow sender then holds no thread, and a form that is cut off does nothing.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import HTTPScope, Receive, ReceiveEvent, Send
from django.http import HttpResponse, parse_cookie

from campaigns.site import errors

THREADS = 4
SECONDS_TO_SEND = 60
MOST_WAITING = 1000
"""Whole requests that are queued for a thread, or on one."""
MOST_BYTES_HELD = 64 * 2**20
SMALL_BODY = 16 * 2**10
"""Taken even past `MOST_BYTES_HELD`, so that uploads cannot crowd out play."""
SLICE = 2**16
# A page is one chunk and a file is sent 4 KB at a time, so a slow reader holds no thread either,
# unless it is fetching a large backup.
CHUNKS_QUEUED = 1024


class _RefusedError(Exception):
    def __init__(self, page: Callable[..., HttpResponse], *args: int) -> None:
        self.page = partial(page, *args)


class Edge:
    """An ASGI application that serves a WSGI one from a pool of threads."""

    def __init__(self, site: Callable[..., Any], seconds_to_send: float = SECONDS_TO_SEND) -> None:
        self.site = WSGIMiddleware(site, workers=THREADS, send_queue_size=CHUNKS_QUEUED)
        self.seconds_to_send = seconds_to_send
        self.waiting = self.bytes_held = 0

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        body = bytearray()
        try:
            await self._read(scope, receive, body)
            await self._pass_on(scope, body, send)
        except _RefusedError as refusal:
            cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
            await _answer(refusal.page(cookies), send)
        finally:
            self.bytes_held -= len(body)
            # A refusal's traceback would keep it until the next garbage collection.
            body.clear()

    async def _read(self, scope: HTTPScope, receive: Receive, body: bytearray) -> None:
        headers = dict(scope["headers"])
        limit = errors.largest_body(headers.get(b"content-type", b"").decode("latin-1"))
        declared = int(headers.get(b"content-length", 0))
        if declared > limit:
            raise _RefusedError(errors.too_large, limit)
        deadline, more = asyncio.get_running_loop().time() + self.seconds_to_send, True
        while more:
            chunk, more = await _next_chunk(receive, deadline)
            body += chunk
            self.bytes_held += len(chunk)
            if len(body) > limit:
                raise _RefusedError(errors.too_large, limit)
            if len(body) > SMALL_BODY and self.bytes_held > MOST_BYTES_HELD:
                raise _RefusedError(errors.busy)
        if len(body) < declared:
            raise _RefusedError(errors.cut_short, 400)

    async def _pass_on(self, scope: HTTPScope, body: bytearray, send: Send) -> None:
        if self.waiting >= MOST_WAITING:
            raise _RefusedError(errors.busy)
        # Django reads only as much as `Content-Length` says, which a chunked body lacks. WSGI
        # spells "_" and "-" alike, so a name with "_" could pass for a header from the proxy.
        headers = [
            (name, value)
            for name, value in scope["headers"]
            if name not in (b"content-length", b"transfer-encoding") and b"_" not in name
        ]
        headers.append((b"content-length", b"%d" % len(body)))

        given = 0

        # In slices, so that no second copy of an upload is made.
        async def replay() -> ReceiveEvent:
            nonlocal given
            piece = bytes(body[given : given + SLICE])
            given += len(piece)
            return {"type": "http.request", "body": piece, "more_body": given < len(body)}

        self.waiting += 1
        try:
            await self.site({**scope, "headers": headers}, replay, send)
        finally:
            self.waiting -= 1


async def _next_chunk(receive: Receive, deadline: float) -> tuple[bytes, bool]:
    """Some of the body, and whether there is more."""
    try:
        async with asyncio.timeout_at(deadline):
            message = await receive()
    # A server that is stopping cancels the requests that it has waited long enough for.
    except (TimeoutError, asyncio.CancelledError):
        raise _RefusedError(errors.cut_short, 408) from None
    if message["type"] != "http.request":
        raise _RefusedError(errors.cut_short, 400)
    return message.get("body", b""), message.get("more_body", False)


async def _answer(response: HttpResponse, send: Send) -> None:
    response["Content-Length"] = len(response.content)
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
