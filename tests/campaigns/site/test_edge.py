"""The site sees a whole body or none, and the edge holds only so much."""

import asyncio
import threading

import pytest

from campaigns.site.server import edge as limits
from campaigns.site.server.edge import Edge
from tests.campaigns.site.sending import FORM, exchange, part, post

MB = 2**20
FILES = "multipart/form-data; boundary=x"


class Site:
    """Reads a body as Django does, and records it."""

    def __init__(self):
        self.bodies, self.environ, self.open = [], {}, threading.Event()
        self.open.set()

    def __call__(self, environ, start_response):
        self.open.wait(60)
        self.environ = environ
        self.bodies.append(environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH", 0))))
        start_response("200 OK", [])
        return [b"done"]


@pytest.fixture
def site():
    return Site()


@pytest.fixture
def edge(site):
    return Edge(site)


async def begun(edge, messages, count, headers=None):
    """Requests that have sent all that they will."""
    sending = [exchange(edge, "/", messages, headers or {}) for _ in range(count)]
    tasks = [asyncio.create_task(each) for each in sending]
    await asyncio.sleep(0)
    return tasks


async def status_of(edge, body, headers=None):
    return (await exchange(edge, "/", [part(body, more=False)], headers or {})).status


@pytest.mark.parametrize("cut_at", [0, 5, 15])
def test_a_body_that_is_cut_off_never_reaches_the_site(edge, site, cut_at):
    assert post(edge, "/", b"text=x&secret=on", cut_at=cut_at).status == 400
    assert site.bodies == []


def test_a_body_shorter_than_it_said_never_reaches_the_site(edge, site):
    assert post(edge, "/", b"text=x", {"content-length": 16}).status == 400
    assert site.bodies == []


def test_a_sender_who_falls_silent_is_answered_at_the_deadline(site):
    reply = asyncio.run(exchange(Edge(site, seconds_to_send=0), "/", [part(b"a=")], {}))
    assert (reply.status, reply.headers[b"connection"], site.bodies) == (408, b"close", [])


def test_a_chunked_body_arrives_whole(edge, site):
    chunks = [part(b"a=1"), part(b"&b=2"), part(b"", more=False)]
    reply = asyncio.run(exchange(edge, "/", chunks, {"transfer-encoding": "chunked"}))
    assert (reply.status, reply.body, site.bodies) == (200, b"done", [b"a=1&b=2"])


@pytest.mark.parametrize(("kind", "limit"), [(FORM, 3 * MB // 2), (FILES, 16 * MB)])
def test_a_body_past_its_limit_is_refused_whether_or_not_it_says_so(edge, site, kind, limit):
    headers = {"content-type": kind}
    declared = exchange(edge, "/", [], {**headers, "content-length": limit + 1})
    chunked = exchange(edge, "/", [part(bytes(limit)), part(b"x")], headers)
    assert [asyncio.run(each).status for each in (declared, chunked)] == [413, 413]
    assert site.bodies == []
    assert post(edge, "/", bytes(limit), headers).status == 200
    assert [len(body) for body in site.bodies] == [limit]


def test_many_uploads_at_once_hold_only_so_much_and_play_goes_on(edge):
    async def crowd():
        files = {"content-type": FILES}
        uploads = await begun(edge, [part(bytes(8 * MB))], 20, files)
        assert [task.result().status for task in uploads if task.done()] == [503] * 12
        assert await status_of(edge, bytes(MB), files) == 503
        assert await status_of(edge, b"die=1") == 200
        for task in uploads:
            task.cancel()
        await asyncio.wait(uploads)
        assert await status_of(edge, bytes(16 * MB), files) == 200

    asyncio.run(crowd())


def test_past_its_queue_the_edge_answers_503_at_once_and_then_recovers(edge, site):
    async def crowd():
        site.open.clear()
        try:
            queued = await begun(edge, [part(b"", more=False)], limits.MOST_WAITING)
            assert await status_of(edge, b"") == 503
        finally:
            site.open.set()
        assert {reply.status for reply in await asyncio.gather(*queued)} == {200}
        assert await status_of(edge, b"") == 200

    asyncio.run(crowd())


def test_a_header_spelt_with_underscores_is_not_taken_for_the_proxys(edge, site):
    post(edge, "/", b"", {"x-forwarded-for": "203.0.113.9", "x_forwarded_for": "198.51.100.1"})
    assert site.environ["HTTP_X_FORWARDED_FOR"] == "203.0.113.9"
