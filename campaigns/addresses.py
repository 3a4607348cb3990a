"""Where other people can reach this site. Nothing here sends a packet."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from typing import cast

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

DEFAULT_PORT = 8000
# Adapters of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|lx[cd]|podman|tap|u?tun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|tailscale|virtual|vpn|wireguard|zerotier",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Reach:
    origin: str
    only_here: bool = False
    """No other device can open `origin`."""
    offline: bool = False
    """The server would let other devices in, but this computer is on no network."""
    local_network: bool = False


def reach(request: HttpRequest) -> Reach:
    """Found once for a request, since each roll's card asks, and it may list the adapters."""
    if "reach" not in vars(request):
        vars(request)["reach"] = _reach(request)
    return cast(Reach, vars(request)["reach"])


def _reach(request: HttpRequest) -> Reach:
    if settings.PUBLIC_URL:
        return Reach(settings.PUBLIC_URL)
    asked = f"{request.scheme}://{request.get_host()}"
    host, _ = split_domain_port(request.get_host())
    if not _is_this_computer(host):
        return Reach(asked, local_network=True)
    if settings.LISTENING is None:
        return Reach(asked, only_here=True)
    address, port = settings.LISTENING
    if others := network_urls(address, port):
        return Reach(others[0], local_network=True)
    return Reach(asked, only_here=True, offline=ip_address(address).is_unspecified)


def serve_command() -> str:
    """How this copy is started, on the port that it has now."""
    in_a_clone = (settings.BASE_DIR / "manage.py").exists()
    port = local_port()
    option = "" if port == DEFAULT_PORT else f" --port {port}"
    return f"{'uv run manage.py' if in_a_clone else 'crystal-table'} serve{option}"


def local_port() -> int:
    return settings.LISTENING[1] if settings.LISTENING else DEFAULT_PORT


def _is_this_computer(host: str) -> bool:
    try:
        ip = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return ip.is_loopback or ip.is_unspecified


def site_url(address: str, port: int) -> str:
    """Where a browser on this computer finds a server bound to `address`."""
    ip = ip_address(address)
    if ip.version == 6:
        return f"http://[{'::1' if ip.is_unspecified else ip}]:{port}"
    return f"http://{'127.0.0.1' if ip.is_unspecified else ip}:{port}"


def network_urls(address: str, port: int) -> list[str]:
    """Where other devices find a server bound to `address`, the likeliest first."""
    bound = ip_address(address)
    if not bound.is_unspecified:
        return [] if bound.is_loopback else [site_url(address, port)]
    found = [
        (bool(VIRTUAL.search(adapter.nice_name)), IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    # Home routers hand out 192.168 addresses far more often than the other private ranges.
    found.sort(key=lambda one: (one[0], not str(one[1]).startswith("192.168."), one[1].is_global))
    return [site_url(str(ip), port) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]
