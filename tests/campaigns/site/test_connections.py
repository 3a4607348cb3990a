"""A real server, and senders who are slow, cut off or too many."""

import asyncio
import socket
from contextlib import ExitStack, suppress
from urllib.parse import urlencode
from uuid import uuid4

import pytest
import uvicorn
from django.urls import reverse

from campaigns.models import Note
from campaigns.site.server.connections import LONGEST_HEAD, Connection
from campaigns.site.server.edge import Edge
from tests.campaigns.site.sending import FORM
from tests.campaigns.site.servers import LAUNCHER, eventually

pytestmark = pytest.mark.slow

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture
def connect(port):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(socket.create_connection(("127.0.0.1", port), 60))


def status(connection):
    return int(connection.recv(4096).split()[1])


def note(body):
    fields = {"do": "add_note", "token": uuid4(), "title": "Plot", "body": body, "audience": "gms"}
    return urlencode(fields).encode()


def test_half_sent_forms_hold_nobody_up_and_do_nothing(serve, visit, port, connect, campaign, gm):
    server = serve(port=port)
    visitor, url = visit(server, gm), reverse("notes", args=[campaign.pk])
    form = note("Kuja did it. " * 20)
    request = visitor.build_request("POST", url, content=form, headers={"Content-Type": FORM})
    lines = [f"POST {url} HTTP/1.1", *(": ".join(each) for each in request.headers.items()), ""]
    whole = "".join(f"{line}\r\n" for line in lines).encode() + form
    *cut_off, slow = senders = [connect() for _ in range(9)]
    for sender in senders:
        sender.sendall(whole[:-100])
    assert visitor.get(url).status_code == 200

    for sender in cut_off:
        sender.shutdown(socket.SHUT_WR)
        assert sender.recv(1) == b""
    assert not Note.objects.exists()
    slow.sendall(whole[-100:])
    assert status(slow) == 302
    assert server.stop().count("ERROR") == 0
    assert [(each.audience, len(each.body)) for each in Note.objects.all()] == [("gms", 259)]


def test_the_longest_note_fits_even_in_chunks_and_a_huge_form_does_not(serve, visit, campaign, gm):
    visitor, url = visit(serve(), gm), reverse("notes", args=[campaign.pk])
    visitor.headers["Content-Type"] = FORM
    assert visitor.post(url, content=note("é" * 2_500_000)).status_code == 413
    form = note("𠮷" * 50_000)
    assert visitor.post(url, content=iter([form[:1000], form[1000:]])).status_code == 302
    assert Note.objects.get().body == "𠮷" * 50_000


def test_a_server_that_is_full_answers_503_and_recovers(serve, visit, port, connect, gm):
    # It can raise its limit to 300 files, which is room for 150 connections.
    limited = ("sh", "-c", 'ulimit -Sn 100; ulimit -Hn 300; exec "$@"', "sh", *LAUNCHER)
    visitor = visit(serve(port=port, program=limited), gm)
    tabs, answers = [], []
    for _ in range(200):
        tabs.append(connect())
        tabs[-1].sendall(HEALTH)
        answers.append(status(tabs[-1]))
    assert (set(answers[:140]), set(answers[150:])) == ({200}, {503})
    for tab in tabs:
        tab.close()
    eventually(lambda: visitor.get("/healthz").status_code == 200)


@pytest.mark.parametrize(
    ("sent", "seconds"),
    [(b"", 0), (HEALTH[:-2], 0.05), (b"GET /" + b"a" * LONGEST_HEAD, 600)],
    ids=["silent", "unfinished", "endless"],
)
def test_a_connection_that_never_finishes_asking_is_closed(monkeypatch, sent, seconds):
    monkeypatch.setattr(Connection, "seconds_to_ask", seconds)
    config = uvicorn.Config(Edge(pytest.fail), http=Connection, lifespan="off", log_config=None)
    server = uvicorn.Server(config)

    async def ask(listener):
        serving = asyncio.create_task(server.serve([listener]))
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        writer.write(sent)
        try:
            with suppress(ConnectionError):
                assert await asyncio.wait_for(reader.read(), 60) == b""
        finally:
            writer.close()
            server.should_exit = True
            await serving

    with socket.create_server(("127.0.0.1", 0)) as listener:
        asyncio.run(ask(listener))
