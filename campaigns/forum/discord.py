"""Posts or edits one message in Discord, and reads its answer."""

import re
from dataclasses import replace
from http import HTTPStatus
from typing import Any

import httpx

from campaigns.forum.address import Webhook
from campaigns.forum.answers import Answer, Fate, stated_seconds
from campaigns.forum.client import call, is_passing_trouble
from campaigns.forum.messages import Draft

UNSTATED_WAIT = 5
UNKNOWN_MESSAGE = 10008
SUPPRESS_EMBEDS = 1 << 2
# Discord requires this form: the client library's address and version, then anything else.
USER_AGENT = f"DiscordBot (https://www.python-httpx.org, {httpx.__version__}) CrystalTable"
# Discord's error codes that every later post would get too.
DEAD_ENDS = {
    10003: "Discord does not know that channel or thread. Replace the address.",
    160005: "That thread is locked. Unlock it and try again, or replace the address.",
    220001: "That is a forum channel. End the address with ?thread_id= and an ID.",
}


def deliver(client: httpx.Client, webhook: Webhook, draft: Draft) -> Answer:
    # An edit that left `allowed_mentions` out would get Discord's default, which allows any.
    allowed = {"parse": [], "users": draft.mentions} if draft.mentions else {"parse": []}
    body = {"content": draft.text, "allowed_mentions": allowed, "flags": SUPPRESS_EMBEDS}
    method, url = "POST", webhook.endpoint
    if draft.replaces:
        method, url = "PATCH", webhook.endpoint_of(draft.replaces)
    response = call(client, method, url, json=body, headers={"User-Agent": USER_AGENT})
    if response is None:
        return Answer(Fate.FAILED, "Discord could not be reached.")
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return _limit(response)
    spent = response.headers.get("X-RateLimit-Remaining") == "0"
    wait = stated_seconds(response.headers.get("X-RateLimit-Reset-After")) or UNSTATED_WAIT
    answer = Answer(*_fate(response), wait=wait if spent else 0)
    if answer.fate not in (Fate.SENT, Fate.NEEDLESS):
        return answer
    discord_id = (draft.replaces or _id_in(response)) if answer.fate is Fate.SENT else ""
    kept = {"discord_id": discord_id, "digest": draft.digest, "mentions": draft.mentions}
    return replace(answer, message=kept)


def _id_in(response: httpx.Response) -> str:
    """It will be part of an address, so anything but digits counts as none."""
    said = str(_body(response).get("id"))
    return said if re.fullmatch("[0-9]{1,20}", said) else ""


def _limit(response: httpx.Response) -> Answer:
    said, headers = _body(response), response.headers
    # Discord's own limits give `retry_after`. Without it, this is Cloudflare barring our address.
    if "retry_after" not in said:
        trouble = "Discord has blocked this server’s address for a while."
        if wait := stated_seconds(headers.get("Retry-After")):
            return Answer(Fate.LIMITED, trouble, wait, everywhere=True)
        return Answer(Fate.BANNED, trouble, everywhere=True)
    wait = (
        stated_seconds(said["retry_after"])
        or stated_seconds(headers.get("Retry-After"))
        or UNSTATED_WAIT
    )
    everywhere = said.get("global") is True or "X-RateLimit-Global" in headers
    return Answer(Fate.LIMITED, "Discord asked for a pause.", wait, everywhere)


def _fate(response: httpx.Response) -> tuple[Fate, str]:
    status = response.status_code
    if response.is_success:
        return Fate.SENT, ""
    if is_passing_trouble(response):
        return Fate.FAILED, f"Discord is having trouble (HTTP {status})."
    if response.is_redirect:
        return Fate.STOPPED, f"Discord answered with a redirect (HTTP {status}), not followed."
    code = _body(response).get("code")
    # Someone has deleted it in Discord. The webhook itself is sound.
    if code == UNKNOWN_MESSAGE and response.request.method == "PATCH":
        return Fate.NEEDLESS, ""
    if isinstance(code, int) and code in DEAD_ENDS:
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
