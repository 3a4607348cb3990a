"""The address in an invitation, and the public URL."""

import html
import re
import socket

import ifaddr
import pytest
import segno
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from campaigns.addresses import network_urls
from campaigns.site.public_url import origin_of
from tests.playing import text

LOOPBACK = {"lo": "127.0.0.1"}


@pytest.fixture
def adapters(monkeypatch):
    def adapters(addresses):
        found = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return adapters


@pytest.fixture
def invite_page(client_for, gm, campaign, settings):
    def invite_page(bound, host="localhost:8000", **headers):
        settings.LISTENING = (bound, 8000)
        url = f"{campaign.get_absolute_url()}members/"
        return client_for(gm).get(url, headers={"Host": host, **headers})

    return invite_page


def qr_of(response):
    found = re.search(r'<img class="qr" src="(data:[^"]+)" alt="QR', response.text)
    return found and html.unescape(found[1])


def test_the_wifi_comes_before_containers_and_vpns(adapters):
    virtual = {"docker0": "172.17.0.1", "vboxnet0": "192.168.56.1", "eth1": "169.254.3.3"}
    adapters({**LOOPBACK, **virtual, "wlan0": "10.0.0.7", "v6": ("fe80::1", 0, 2)})
    assert network_urls("0.0.0.0", 80) == [
        "http://10.0.0.7:80",
        "http://192.168.56.1:80",
        "http://172.17.0.1:80",
    ]


def test_finding_the_address_opens_no_socket_and_looks_up_no_name(monkeypatch):
    for name in ("socket", "getaddrinfo", "gethostbyname", "gethostbyname_ex"):
        monkeypatch.setattr(socket, name, lambda *args, **options: pytest.fail("It went out."))
    assert "http://127.0.0.1:80" not in network_urls("0.0.0.0", 80)


@pytest.mark.parametrize(
    ("bound", "host", "origin"),
    [
        ("0.0.0.0", "localhost:8000", "http://192.168.1.20:8000"),
        ("0.0.0.0", "0.0.0.0:8000", "http://192.168.1.20:8000"),
        ("::", "[::1]:8000", "http://192.168.1.20:8000"),
        ("0.0.0.0", "laptop.local:8000", "http://laptop.local:8000"),
    ],
)
def test_the_link_and_its_qr_code_are_for_phones(
    adapters, invite_page, campaign, bound, host, origin
):
    adapters({**LOOPBACK, "wlan0": "192.168.1.20"})
    response, link = invite_page(bound, host), f"{origin}/join/{campaign.invite_code}/"
    assert f'value="{link}"' in response.text
    assert qr_of(response) == segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)
    assert "Only this computer" not in response.text


def test_a_server_for_this_computer_alone_says_what_to_do(invite_page):
    response = invite_page("127.0.0.1")
    assert "Only this computer can open this link" in text(response)
    assert "manage.py serve --host 0.0.0.0" in text(response)
    assert qr_of(response) is None
    path, anchor = re.search(r'href="(/hosting/)#(\w+)"', response.text).groups()
    guide = response.client.get(path)
    assert f'id="{anchor}"' in guide.text
    assert "CRYSTAL_TABLE_URL=" in text(guide)


def test_a_computer_on_no_network_is_told_to_join_one(adapters, invite_page):
    adapters(LOOPBACK)
    assert "It is on no network" in text(invite_page("0.0.0.0"))


def test_forwarded_headers_are_ignored_without_a_public_url(invite_page):
    claims = {"Proto": "https", "Host": "other.test", "For": "203.0.113.9"}
    response = invite_page("127.0.0.1", **{f"X-Forwarded-{k}": v for k, v in claims.items()})
    assert 'value="http://localhost:8000/join/' in response.text
    assert response.wsgi_request.META["REMOTE_ADDR"] == "127.0.0.1"


@pytest.mark.parametrize(
    ("forwarded", "visitor"),
    [("198.51.100.1, 203.0.113.9", "203.0.113.9"), ("unknown", "127.0.0.1"), ("", "127.0.0.1")],
)
def test_behind_a_proxy_the_visitor_is_whoever_it_saw(invite_page, settings, forwarded, visitor):
    settings.PUBLIC_URL, settings.BEHIND_HTTPS = "https://table.test:8443", True
    response = invite_page("127.0.0.1", "table.test", **{"X-Forwarded-For": forwarded})
    assert response.wsgi_request.META["REMOTE_ADDR"] == visitor
    assert response.wsgi_request.get_host() == "table.test:8443"
    assert qr_of(response)


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        (" HTTPS://Table.Example.org:443/ ", "https://table.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://würfel.example:8443", "https://xn--wrfel-kva.example:8443"),
    ],
)
def test_a_public_url_is_read_as_a_browser_would_send_it(given, origin):
    assert origin_of(given) == origin


@pytest.mark.parametrize(
    "given",
    ["a.test", "ftp://a.test", "https://", "https://a.test/x", "https://a:x", "https://u@a.test"],
)
def test_a_public_url_with_no_scheme_or_with_a_path_is_refused(given):
    with pytest.raises(ImproperlyConfigured, match="CRYSTAL_TABLE_URL"):
        origin_of(given)


def sign_in(**headers):
    return Client(enforce_csrf_checks=True).post("/accounts/login/", headers=headers)


@pytest.mark.parametrize("host", ["tunnel.test", "localhost:8000"])
def test_signing_in_through_a_tunnel_names_the_missing_setting(db, host):
    response = sign_in(Host=host, Origin="https://tunnel.test")
    assert (response.status_code, "CRYSTAL_TABLE_URL=" in text(response)) == (403, True)
    assert "tunnel.test" not in response.text


def test_signing_in_at_the_local_address_leads_to_the_public_one(db, settings):
    settings.PUBLIC_URL, settings.BEHIND_HTTPS = "https://table.test", True
    response = sign_in(Host="127.0.0.1:8000", Origin="http://127.0.0.1:8000")
    assert (response.status_code, 'href="https://table.test/"' in response.text) == (403, True)


@pytest.mark.parametrize("origin", [{}, {"Origin": "http://testserver"}])
def test_a_stale_form_does_not_blame_the_address(db, origin):
    response = sign_in(**origin)
    assert (response.status_code, response.templates[0].name) == (403, "403_csrf.html")


def test_the_guide_gives_commands_that_work_as_typed(client_for, gm):
    guide = text(client_for(gm).get("/hosting/"))
    for needed in ("sudo caddy reverse-proxy", "tailscale funnel --bg 8000", "HTTPS certificates"):
        assert needed in guide
