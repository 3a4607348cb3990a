"""Sends one message to Discord, and reads its answer."""

import logging
from http import HTTPStatus
from typing import Any

import httpx

from campaigns.forum.address import webhook_at
from campaigns.forum.answers import Answer, Fate

SECONDS_TO_ANSWER = 10
UNSTATED_WAIT = 5
LONGEST_WAIT = 24 * 60 * 60
SUPPRESS_EMBEDS = 1 << 2
# Discord requires this form: the client library's address and version, then anything else.
USER_AGENT = f"DiscordBot (https://www.python-httpx.org, {httpx.__version__}) CrystalTable"
# Discord's error codes that every later post would get too.
DEAD_ENDS = {
    10003: "Discord does not know that channel or thread. Replace the address.",
    160005: "That thread is locked. Unlock it and try again, or replace the address.",
    220001: "That is a forum channel. End the address with ?thread_id= and an ID.",
}

# At INFO it logs each request's address, and ours holds the token.
logging.getLogger("httpx").setLevel(logging.WARNING)


def connect(transport: httpx.BaseTransport | None) -> httpx.Client:
    return httpx.Client(transport=transport)


def deliver(client: httpx.Client, address: str, message: str) -> Answer:
    webhook = webhook_at(address)
    if webhook is None:
        return Answer(Fate.STOPPED, "The saved address is not a Discord webhook’s. Replace it.")
    body = {"content": message, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    try:
        response = client.post(
            webhook.endpoint,
            json=body,
            headers={"User-Agent": USER_AGENT},
            follow_redirects=False,
            timeout=SECONDS_TO_ANSWER,
        )
    except httpx.HTTPError:
        return Answer(Fate.FAILED, "Discord could not be reached.")
    headers = response.headers
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return _limit(response)
    spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) or UNSTATED_WAIT
    return Answer(*_fate(response), wait=wait if spent else 0)


def _limit(response: httpx.Response) -> Answer:
    said, headers = _body(response), response.headers
    # Discord's own limits give `retry_after`. Without it, this is Cloudflare barring our address.
    if "retry_after" not in said:
        trouble = "Discord has blocked this server’s address for a while."
        if wait := _seconds(headers.get("Retry-After")):
            return Answer(Fate.LIMITED, trouble, wait, everywhere=True)
        return Answer(Fate.BANNED, trouble, everywhere=True)
    wait = _seconds(said["retry_after"]) or _seconds(headers.get("Retry-After")) or UNSTATED_WAIT
    everywhere = said.get("global") is True or "X-RateLimit-Global" in headers
    return Answer(Fate.LIMITED, "Discord asked for a pause.", wait, everywhere)


def _fate(response: httpx.Response) -> tuple[Fate, str]:
    status = response.status_code
    if response.is_success:
        return Fate.SENT, ""
    if response.is_server_error or status == HTTPStatus.REQUEST_TIMEOUT:
        return Fate.FAILED, f"Discord is having trouble (HTTP {status})."
    if response.is_redirect:
        return Fate.STOPPED, f"Discord answered with a redirect (HTTP {status}), not followed."
    if isinstance(code := _body(response).get("code"), int) and code in DEAD_ENDS:
        return Fate.STOPPED, DEAD_ENDS[code]
    # Discord bans a server that keeps sending after any of these three.
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
        return Fate.STOPPED, f"Discord does not know this webhook (HTTP {status}). Replace it."
    if status == HTTPStatus.FORBIDDEN:
        return Fate.STOPPED, f"Discord does not let this webhook post (HTTP {status})."
    return Fate.REFUSED, f"Discord refused it (HTTP {status})."


def _body(response: httpx.Response) -> dict[str, Any]:
    try:
        body = response.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _seconds(stated: Any) -> float:
    """Zero for anything but a positive number."""
    try:
        seconds = float(stated)
    except (TypeError, ValueError):
        return 0
    return min(seconds, LONGEST_WAIT) if seconds > 0 else 0
