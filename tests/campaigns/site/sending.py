"""Sends a request through the server's edge, in this process, whole or in part."""

import asyncio
from dataclasses import dataclass, field

FORM = "application/x-www-form-urlencoded"
HANG_UP = {"type": "http.disconnect"}


@dataclass
class Reply:
    status: int = 0
    headers: dict = field(default_factory=dict)
    body: bytes = b""


def part(body, *, more=True):
    return {"type": "http.request", "body": body, "more_body": more}


async def exchange(edge, url, messages, headers):
    """Posts `messages` in turn. If they leave the body unfinished, the sender falls silent."""
    path, _, query = url.partition("?")
    named = {"host": "testserver", "content-type": FORM, **headers}
    scope = {
        "type": "http",
        "http_version": "1.1",
        "method": "POST",
        "path": path,
        "query_string": query.encode(),
        "client": ("127.0.0.1", 1),
        "headers": [(name.lower().encode(), str(value).encode()) for name, value in named.items()],
    }
    messages, reply = iter(messages), Reply()

    async def receive():
        return next(messages, None) or await asyncio.Future()

    async def send(message):
        reply.status = message.get("status", reply.status)
        reply.headers.update(message.get("headers", []))
        reply.body += message.get("body", b"")

    await edge(scope, receive, send)
    return reply


def post(edge, url, body, headers=None, *, cut_at=None):
    """With `cut_at`, the sender hangs up after that many bytes."""
    messages = [part(body, more=False)] if cut_at is None else [part(body[:cut_at]), HANG_UP]
    headers = {"content-length": len(body), **(headers or {})}
    return asyncio.run(exchange(edge, url, messages, headers))
