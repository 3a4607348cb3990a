"""Makes the outboxes' HTTP requests."""

import logging
from http import HTTPStatus
from typing import Any

import httpx

SECONDS_TO_ANSWER = 10

# At INFO it logs each request's address, and ours are secrets.
logging.getLogger("httpx").setLevel(logging.WARNING)


def connect(transport: httpx.BaseTransport | None) -> httpx.Client:
    return httpx.Client(transport=transport)


def call(client: httpx.Client, method: str, url: str, **sent: Any) -> httpx.Response | None:
    """None if there is no answer. A redirect is not followed, since it could lead anywhere."""
    try:
        return client.request(
            method, url, follow_redirects=False, timeout=SECONDS_TO_ANSWER, **sent
        )
    except httpx.HTTPError:
        return None


def is_passing_trouble(response: httpx.Response) -> bool:
    return response.is_server_error or response.status_code == HTTPStatus.REQUEST_TIMEOUT
