"""What a real server does for a network, behind a proxy, and as it starts and stops."""

import re
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import httpx
import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
from django.db import connection
from django.utils import timezone

from campaigns.addresses import network_urls
from characters.models import Roll
from tests.campaigns.site.servers import eventually
from tests.forms import fields_of
from tests.passwords import PASSWORD
from tests.playing import HTMX, check_url, hidden

pytestmark = pytest.mark.slow

PUBLIC = "https://table.test"


def test_a_server_for_the_network_prints_the_address_that_it_invites_to(
    serve, visit, port, campaign, gm
):
    server = serve("--host", "0.0.0.0", port=port)
    page = visit(server, gm).get(f"{campaign.get_absolute_url()}members/").text
    output = server.stop()
    if urls := network_urls("0.0.0.0", port):
        assert f"can open {urls[0]}/" in output
        assert f'value="{urls[0]}/join/{campaign.invite_code}/"' in page
        assert "QR code" in page
    else:
        assert "on no network" in output
        assert "on no network" in page


def test_the_largest_sheet_loads_in_under_100_kb(serve, visit, hero_in, player):
    hero = hero_in("ffrpg")
    visitor = visit(serve(), player)
    page = visitor.get(hero.get_absolute_url())
    assets = [visitor.get(url) for url in set(re.findall(r'"(/static/[^"]+)"', page.text))]
    assert any("htmx" in asset.url.path for asset in assets)
    for response in (page, *assets):
        assert response.status_code == 200
        packed = len(response.content) < 500 or response.url.path.endswith(".png")
        assert packed or response.headers["Content-Encoding"] == "gzip"
    assert sum(response.num_bytes_downloaded for response in (page, *assets)) < 100_000


@pytest.mark.only_on("sqlite")
def test_a_running_server_keeps_a_daily_backup(serve, port, tmp_path, gm):
    server = serve("--workers", 2, port=port)
    folder = tmp_path / f"server-{port}" / "backups"
    (backup,) = eventually(lambda: list(folder.glob("daily-*")))
    assert backup.name.startswith(f"daily-{timezone.now().year}-")
    assert "ERROR" not in server.stop()


def test_workers_end_with_a_main_process_that_is_killed(serve):
    server = serve("--workers", 2)
    server.process.kill()
    # The pipe closes only when the last worker has gone.
    server.process.communicate(timeout=60)
    with pytest.raises(httpx.ConnectError):
        httpx.get(server.url, trust_env=False)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGINT], ids=["terminal", "ctrl-c"])
def test_a_signal_to_the_main_process_alone_frees_the_port(serve, port, workers, ending):
    server = serve("--workers", workers, port=port)
    server.process.send_signal(ending)
    output, _ = server.process.communicate(timeout=60)
    assert (server.process.returncode, "Traceback" in output) == (0, False), output
    socket.create_server(("127.0.0.1", port)).close()


def test_a_server_under_nohup_outlives_its_terminal(run):
    script = """
import signal
from campaigns.site.server.signals import when_ended
when_ended(lambda: print("stopped"))
signal.raise_signal(signal.SIGHUP)
"""
    assert run("-c", script, program=[sys.executable]) == (0, "stopped\n")
    assert run("-c", script, program=["nohup", sys.executable]) == (0, "")


def test_a_check_rolls_in_each_system(serve, visit, hero_in, player):
    visitor = visit(serve(), player)
    for system in ("zodiac-d12", "boogey", "frogg", "ffrpg"):
        hero = hero_in(system)
        form = {"token": str(uuid4()), "quick": ""}
        url = check_url(hero, "acrobatics")
        reply = visitor.post(url, data=form, headers=HTMX)
        if reply.status_code == 409:
            # A first roll asks before it ends a draft with points unspent.
            reply = visitor.post(url, data=fields_of(reply), headers=HTMX)
        assert f'id="result-{Roll.objects.get(character=hero).uuid}"' in reply.text


@pytest.mark.only_on("postgresql")
def test_a_worker_holds_at_most_six_connections_and_replaces_lost_ones(serve, visit, player):
    visitor = visit(serve(), player)
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
    with ThreadPoolExecutor(20) as pool:
        replies = pool.map(visitor.get, ["/"] * 100)
        assert {reply.status_code for reply in replies} == {200}
    ended = connection.cursor().execute(f"SELECT pg_terminate_backend(pid) {others}").fetchall()
    assert 2 <= len(ended) <= 6
    eventually(lambda: visitor.get("/").status_code == 200)


class Proxy(httpx.HTTPTransport):
    """Stands where TLS ends: takes a request for the public URL to the server's plain port."""

    def __init__(self, server, headers):
        super().__init__()
        self.target, self.headers = httpx.URL(server.url), headers

    def handle_request(self, request):
        url = self.target.copy_with(raw_path=request.url.raw_path)
        onward = httpx.Request(request.method, url, headers=request.headers, stream=request.stream)
        onward.headers.update(self.headers)
        return super().handle_request(onward)


def test_the_public_url_is_all_that_a_proxy_needs(serve, run, campaign, gm):
    gm.password = make_password(PASSWORD, hasher=PBKDF2PasswordHasher())
    gm.save()
    server = serve(CRYSTAL_TABLE_URL=f"{PUBLIC}/")
    members = f"{campaign.get_absolute_url()}members/"

    def through(headers):
        proxy = Proxy(server, headers)
        return httpx.Client(base_url=PUBLIC, transport=proxy, headers={"Origin": PUBLIC})

    # As Caddy forwards, and as nginx does when given no more than `proxy_pass`.
    for headers in ({"X-Forwarded-Proto": "https"}, {"Host": server.url.removeprefix("http://")}):
        with through(headers) as visitor:
            token = hidden(visitor.get("/accounts/login/"), "csrfmiddlewaretoken")
            form = {"username": "gm", "password": PASSWORD, "csrfmiddlewaretoken": token}
            page = visitor.post(
                f"/accounts/login/?next={members}", data=form, follow_redirects=True
            )
            assert f'value="{PUBLIC}/join/{campaign.invite_code}/"' in page.text
            assert {cookie.secure for cookie in visitor.cookies.jar} == {True}
            assert page.headers["Strict-Transport-Security"] == "max-age=15552000"

    with through({"X-Forwarded-Proto": "http"}) as visitor:
        assert visitor.get(members).headers["Location"] == PUBLIC + members
    with through({"Host": "other.test"}) as visitor:
        refused = visitor.get(members)
        assert (refused.status_code, f'href="{PUBLIC}/"' in refused.text) == (400, True)
        assert visitor.get("/healthz").text == "ok\n"
    assert f"is at {PUBLIC}/ " in server.stop()

    status, output = run("check", "--deploy", "--fail-level", "WARNING", CRYSTAL_TABLE_URL=PUBLIC)
    assert status == 0, output


def test_a_public_url_that_cannot_work_stops_the_start_with_one_line(run):
    status, output = run("serve", CRYSTAL_TABLE_URL="table.test")
    assert (status, output.count("\n")) == (1, 1), output
    assert "CRYSTAL_TABLE_URL must be" in output
