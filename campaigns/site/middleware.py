"""Site-wide response headers."""

from contextlib import suppress

from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_replace, csp_update
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_cache_control, patch_vary_headers

from characters.web.fragments import Handler


def admin_inline_styles(get_response: Handler) -> Handler:
    """Allow inline styles in the admin, whose templates use them, and nowhere else."""
    relaxed = csp_update({"style-src": [UNSAFE_INLINE]})(get_response)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        handler: Handler = relaxed if request.path_info.startswith("/admin/") else get_response
        return handler(request)

    return middleware


def own_socket(get_response: Handler) -> Handler:
    """Name the site's WebSocket in the policy, since older Safari does not count it as 'self'."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        handler = get_response
        # The refusal of a stray host name is left to `CommonMiddleware`.
        with suppress(DisallowedHost):
            # A policy has no way to name an IPv6 address.
            if "[" not in (host := request.get_host()):
                socket = f"{'wss' if request.is_secure() else 'ws'}://{host}"
                handler = csp_replace({"connect-src": [SELF, socket]})(get_response)
        return handler(request)

    return middleware


def private_by_default(get_response: Handler) -> Handler:
    """Keep a reply out of shared caches unless its view chose a policy of its own."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if "Cache-Control" not in response:
            patch_cache_control(response, private=True, no_cache=True)
        return response

    return middleware


def vary_on_htmx(get_response: Handler) -> Handler:
    """One address gives a page or a fragment of it, and Back must not show the fragment."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware
