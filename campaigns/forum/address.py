"""Recognises Discord's own webhook addresses, and nothing else."""

import re
from dataclasses import dataclass, field
from urllib.parse import urlencode

_ADDRESS = re.compile(
    r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks"
    r"/(?P<id>\d{1,20})/(?P<token>[\w-]{1,200})/?(?:\?thread_id=(?P<thread>\d{1,20}))?",
    re.ASCII,
)


@dataclass(frozen=True)
class Webhook:
    id: str
    token: str = field(repr=False)
    thread: str

    @property
    def place(self) -> str:
        """Where its messages are, without the token. Only there can they be edited."""
        return f"{self.id}/{self.thread}"

    @property
    def endpoint(self) -> str:
        # Without `wait`, Discord gives no id, and reports success for a message that it drops.
        return self._url("", wait="true")

    def endpoint_of(self, message_id: str) -> str:
        return self._url(f"/messages/{message_id}")

    def _url(self, path: str, **query: str) -> str:
        """Rebuilt from its parts, so the host is ours to choose and the API's version is fixed."""
        if self.thread:
            query["thread_id"] = self.thread
        url = f"https://discord.com/api/v10/webhooks/{self.id}/{self.token}{path}"
        return f"{url}?{urlencode(query)}" if query else url


def webhook_at(address: str) -> Webhook | None:
    found = _ADDRESS.fullmatch(address)
    return Webhook(**found.groupdict("")) if found else None
