"""Which handshakes get as far as the hub."""

import asyncio

import pytest
from django.conf import settings as defaults

from campaigns.live.hub import Hub
from campaigns.site.server.sockets import Sockets

PUBLIC = "https://table.test"
HOSTED = {"CSRF_TRUSTED_ORIGINS": [PUBLIC], "BEHIND_HTTPS": True}
NAMED = {"CSRF_TRUSTED_ORIGINS": ["http://nas"], "ALLOWED_HOSTS": ["nas", "localhost"]}


def gets_in(origin="http://nas", host="nas", key="abc", path="/live/", query=b"", room=1):
    hub, sent = Hub(), []
    headers = {"Origin": origin, "Host": host, "Cookie": f"{defaults.SESSION_COOKIE_NAME}={key}"}
    scope = {
        "type": "websocket",
        "path": path,
        "query_string": query,
        "headers": [(name.encode(), value.encode()) for name, value in headers.items() if value],
    }
    messages = iter(["websocket.connect", "websocket.disconnect"])

    async def receive():
        return {"type": next(messages)}

    async def send(message):
        sent.append(message["type"])

    asyncio.run(Sockets(pytest.fail, hub, room)(scope, receive, send))
    assert sent == (["websocket.close"] if hub.door.empty() else [])
    return not hub.door.empty()


@pytest.mark.parametrize(
    ("site", "origin", "host", "expected"),
    [
        ({}, "http://192.168.1.5:8000", "192.168.1.5:8000", True),
        ({}, "http://[::1]:8000", "[::1]:8000", True),
        ({}, "http://localhost:9000", "localhost:8000", False),
        ({}, "https://other.test", "localhost:8000", False),
        ({}, "null", "localhost:8000", False),
        ({}, "", "localhost:8000", False),
        ({}, "http://", "", False),
        (HOSTED, PUBLIC, "table.test", True),
        (HOSTED, PUBLIC, "127.0.0.1:8000", True),
        (HOSTED, "http://table.test", "table.test", False),
        (HOSTED, f"{PUBLIC}.other.test", "table.test", False),
        (NAMED, "http://nas", "127.0.0.1:8000", True),
        (NAMED, "http://localhost:8000", "localhost:8000", True),
        (NAMED, "http://other.test", "other.test", False),
    ],
)
def test_only_the_sites_own_pages_may_open_a_socket(settings, site, origin, host, expected):
    for name, value in site.items():
        setattr(settings, name, value)
    assert gets_in(origin, host) is expected


@pytest.mark.parametrize(
    "odd", [{"key": ""}, {"key": '"a\\000"'}, {"path": "/"}, {"query": b"campaign=1"}, {"room": 0}]
)
def test_nonsense_and_a_full_server_are_refused(odd):
    assert gets_in()
    assert not gets_in(**odd)


@pytest.mark.parametrize(
    ("host", "secure", "sources"),
    [
        ("nas:8000", False, "'self' ws://nas:8000"),
        ("table.test", True, "'self' wss://table.test"),
    ],
)
def test_the_policy_names_the_socket_and_no_other_host(db, client, host, secure, sources):
    page = client.get("/accounts/login/", headers={"Host": host}, secure=secure)
    assert f"connect-src {sources}" in page["Content-Security-Policy"].split("; ")
