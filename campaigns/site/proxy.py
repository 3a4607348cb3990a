"""Believes what an HTTPS proxy says of a request, when the public URL says that there is one."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port

from campaigns.site.public_url import THIS_COMPUTER, host_of
from characters.web.fragments import Handler


def behind_proxy(get_response: Handler) -> Handler:
    if not settings.BEHIND_HTTPS:
        raise MiddlewareNotUsed
    public = settings.PUBLIC_URL.removeprefix("https://")
    ours = {host_of(settings.PUBLIC_URL), *THIS_COMPUTER}

    def middleware(request: HttpRequest) -> HttpResponseBase:
        meta = request.META
        # Redirecting a request from a proxy that does not name the scheme would never end.
        meta.setdefault("HTTP_X_FORWARDED_PROTO", "https")
        # Some proxies name this server instead of the site, or drop the port. So do monitors.
        asked = _last(meta.get("HTTP_X_FORWARDED_HOST") or meta.get("HTTP_HOST", ""))
        if split_domain_port(asked)[0] in ours or request.path_info == "/healthz":
            meta["HTTP_HOST"] = public
        with suppress(ValueError):
            meta["REMOTE_ADDR"] = str(ip_address(_last(meta.get("HTTP_X_FORWARDED_FOR", ""))))
        return get_response(request)

    return middleware


def _last(header: str) -> str:
    """The entry that the proxy added. Any before it are the visitor's own claims."""
    return header.rpartition(",")[2].strip()
