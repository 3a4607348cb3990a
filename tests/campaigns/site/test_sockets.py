"""Real sockets on real servers."""

from contextlib import ExitStack

import pytest
from django.db import connection
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from campaigns.live import presence
from campaigns.live.tabs import Ending
from campaigns.members import services as members
from campaigns.models import Membership
from campaigns.site.locks import SERVER_NAME
from campaigns.site.server.sockets import LONGEST_MESSAGE
from characters.ledger.events import EVERYONE, GMS, Kind, record
from tests.campaigns.site.servers import LAUNCHER, eventually
from tests.playing import HTMX, check_url

pytestmark = pytest.mark.slow


@pytest.fixture
def open_tab(settings):
    """`open_tab(server, client, campaign)` is its socket, or None if that is refused."""

    def open_tab(server, client, campaign=None, origin=None):
        name = settings.SESSION_COOKIE_NAME
        url = f"{server.url.replace('http', 'ws')}/live/?campaign={campaign.pk if campaign else ''}"
        headers = {"Cookie": f"{name}={client.cookies[name].value}"}
        try:
            return stack.enter_context(
                connect(url, origin=origin or server.url, additional_headers=headers, proxy=None)
            )
        except InvalidStatus:
            return None

    with ExitStack() as stack:
        yield open_tab


def hear(tab):
    """The next word, or the code with which the socket is closed instead."""
    try:
        return tab.recv(timeout=60)
    except ConnectionClosed as closed:
        return closed.rcvd and closed.rcvd.code


def test_only_a_signed_in_member_on_our_own_page_hears_anything(
    serve, open_tab, campaign, gm, player, me, neighbour, the_gm, client_for, outsider
):
    server = serve()
    assert open_tab(server, me, campaign, origin="http://other.test") is None
    assert open_tab(server, client_for(outsider), campaign) is None
    table, removed, signed_out = (open_tab(server, c, campaign) for c in (the_gm, me, neighbour))
    assert "Sec-WebSocket-Extensions" not in table.response.headers
    record(gm, campaign, Kind.ROLL, GMS)
    assert hear(table) == "page"
    neighbour.post("/accounts/logout/")
    members.remove(gm, Membership.objects.get(user=player))
    assert (hear(removed), hear(signed_out)) == (Ending.NOT_A_MEMBER, Ending.SIGNED_OUT)
    assert (hear(table), hear(table)) == ("page", "calls")
    table.send("x" * (LONGEST_MESSAGE + 1))
    assert hear(table) == 1009
    assert "ERROR" not in server.stop()


def test_a_roll_reaches_the_tabs_of_every_worker_and_server(
    serve, visit, open_tab, bob, the_gm, me, gm, player
):
    campaign, servers = bob.campaign, [serve("--workers", 2), serve()]
    tables = [open_tab(server, the_gm, campaign) for server in [servers[0]] * 12 + servers]
    for server in servers:
        form = {"token": server.url, "quick": ""}
        visit(server, player).post(check_url(bob, "athletics"), data=form, headers=HTMX)
        assert {hear(table) for table in tables} == {"page"}
    phone = open_tab(servers[1], me, campaign)
    phone.send("visible")
    assert hear(phone) == "ok"
    for table in tables:
        eventually(lambda table=table: hear(table) == "here")
    assert presence.here([campaign.pk]) == {campaign.pk: {player.pk}}
    for server in servers:
        assert "ERROR" not in server.stop()
    assert presence.here([campaign.pk]) == {campaign.pk: set()}


def test_ctrl_c_closes_the_sockets_and_they_open_again_after_a_restart(
    serve, open_tab, port, campaign, gm, me
):
    for _ in range(2):
        server = serve(port=port)
        tab = open_tab(server, me)
        record(gm, campaign, Kind.ROLL, EVERYONE)
        assert hear(tab) == "page"
        # It would log an error if it had to wait for them.
        assert "ERROR" not in server.stop()
        assert hear(tab) == 1012


def test_sockets_leave_room_for_requests(serve, visit, open_tab, me, player):
    # It can have 120 files open, which is room for 60 connections.
    server = serve(program=("sh", "-c", 'ulimit -n 120; exec "$@"', "sh", *LAUNCHER))
    tabs = [open_tab(server, me) for _ in range(31)]
    assert (all(tabs[:30]), tabs[30]) == (True, None)
    assert visit(server, player).get("/").status_code == 200
    tabs[0].close()
    eventually(lambda: open_tab(server, me))


@pytest.mark.only_on("postgresql")
def test_tabs_are_sent_to_catch_up_when_the_database_goes_away(serve, open_tab, campaign, gm, me):
    server = serve()
    tab = open_tab(server, me, campaign)
    connection.cursor().execute(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
        "WHERE datname = current_database() AND application_name = %s",
        [SERVER_NAME],
    )
    assert hear(tab) == Ending.TRY_LATER
    tab = eventually(lambda: open_tab(server, me, campaign))
    record(gm, campaign, Kind.ROLL, EVERYONE)
    assert hear(tab) == "page"
    server.stop()
