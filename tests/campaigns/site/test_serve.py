"""The real server, on a loopback port."""

import re
import signal
import time
from urllib.error import URLError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from django.core.management import CommandError, call_command

from campaigns.addresses import site_url
from tests.passwords import PASSWORD

pytestmark = pytest.mark.slow


def wait_until_up(server, visitor, site):
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        try:
            return visitor.open(f"{site}/healthz", timeout=120).close()
        except URLError:
            time.sleep(0.1)
    server.terminate()
    pytest.fail(f"The server did not come up:\n{server.communicate()[0]}")


def stop(server, how):
    server.send_signal(how)
    output, _ = server.communicate(timeout=30)
    assert server.returncode == 0, output
    assert "Traceback" not in output
    return output


def test_a_site_starts_is_claimed_and_survives_a_restart(start, run, data_folder, port):
    site = f"http://127.0.0.1:{port}"
    visitor = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def read(url, form=None):
        with visitor.open(url, form and urlencode(form).encode(), timeout=30) as response:
            return response.read().decode()

    server = start("serve", "--port", port, "--workers", 2)
    wait_until_up(server, visitor, site)
    link = next(line.strip() for line in server.stdout if line.startswith(site))
    page = read(link)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
    account = {"username": "Cid", "password1": PASSWORD, "password2": PASSWORD}
    assert "Sign out" in read(link, {"csrfmiddlewaretoken": token, **account})

    script = re.search(r'src="(/static/django_htmx/[^"]+)"', page)[1]
    with visitor.open(Request(site + script, headers={"Accept-Encoding": "gzip"})) as response:
        assert response.headers["Content-Encoding"] == "gzip"
        assert "immutable" in response.headers["Cache-Control"]

    private = [data_folder, *(path for path in data_folder.iterdir() if path.is_file())]
    assert {"secret-key", "crystal-table.sqlite3-wal"} < {path.name for path in private}
    assert [path for path in private if path.stat().st_mode & 0o077] == []

    status, refusal = run("serve", "--port", port)
    assert (status, refusal.count("\n")) == (1, 1)
    assert f"Port {port} is in use" in refusal
    stop(server, signal.SIGTERM)

    server = start("serve", "--port", port)
    wait_until_up(server, visitor, site)
    assert "Current password" in read(f"{site}/accounts/password/")
    output = stop(server, signal.SIGINT)
    assert f"{site}/ " in output
    assert "Only this computer can connect" in output
    assert "first-admin" not in output
    assert "secret key" not in output


def test_a_damaged_key_stops_the_start_with_one_line(run, data_folder, port):
    data_folder.mkdir()
    (data_folder / "secret-key").touch()
    status, output = run("serve", "--port", port)
    assert (status, output.count("\n")) == (1, 1)
    assert "is damaged" in output


@pytest.mark.parametrize(("option", "value"), [("--port", 0), ("--port", 65536), ("--workers", 0)])
def test_an_impossible_option_is_refused(option, value):
    with pytest.raises(CommandError, match=f"{option} must be"):
        call_command("serve", option, value)


@pytest.mark.parametrize(
    ("address", "url"), [("0.0.0.0", "http://127.0.0.1:80"), ("::", "http://[::1]:80")]
)
def test_the_printed_address_is_one_a_browser_can_open(address, url):
    assert site_url(address, 80) == url
