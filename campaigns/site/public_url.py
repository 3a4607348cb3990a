"""Reads `CRYSTAL_TABLE_URL`, the one address at which a hosted site is reached."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

USUAL_PORTS = {"http": 80, "https": 443}
THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"]


def origin_of(url: str) -> str:
    """The URL as a browser would send it in `Origin`."""
    problem = ImproperlyConfigured(
        "CRYSTAL_TABLE_URL must be an address with no path, such as https://table.example.org"
    )
    try:
        parts = urlsplit(url.strip())
        host, _ = split_domain_port(parts.netloc.encode("idna").decode())
        port = parts.port
    except ValueError:
        raise problem from None
    if parts.scheme not in USUAL_PORTS or not host:
        raise problem
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise problem
    suffix = "" if port in (None, USUAL_PORTS[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{host}{suffix}"


def host_of(origin: str) -> str:
    return split_domain_port(urlsplit(origin).netloc)[0]
