"""Answers when the database cannot save, or a request cannot be taken as it came."""

import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string

from campaigns.addresses import serve_command
from campaigns.outages import cannot_save
from characters.web.fragments import Handler

Cookies = dict[str, str]
"""The sender's, which name the theme."""


def _page(template: str, status: int, cookies: Cookies, **context: object) -> HttpResponse:
    # Without the request, whose user and messages would need the database.
    return HttpResponse(render_to_string(template, context | {"cookies": cookies}), status=status)


def server_error(request: HttpRequest) -> HttpResponse:
    if not cannot_save(sys.exception()):
        return _page("500.html", 500, request.COOKIES)
    return _page("campaigns/site/cannot_save.html", 503, request.COOKIES)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if cannot_save(exception):
        # Django takes any failure to save a session for a sign-out in another tab.
        return _page("campaigns/site/cannot_save.html", 503, request.COOKIES)
    elsewhere = settings.PUBLIC_URL if isinstance(exception, DisallowedHost) else ""
    return _page("campaigns/site/bad_request.html", 400, request.COOKIES, elsewhere=elsewhere)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Tells a form that came by an address the site does not expect from one that is stale."""
    origin = request.headers.get("Origin", "null")
    expected = ("null", settings.PUBLIC_URL, f"{request.scheme}://{request.get_host()}")
    if origin in expected:
        return render(request, "403_csrf.html", status=403)
    # The page never repeats `origin`, which may be another site's.
    context = {"public_url": settings.PUBLIC_URL, "serve": serve_command()}
    return render(request, "campaigns/site/wrong_address.html", context, status=403)


def busy(cookies: Cookies) -> HttpResponse:
    response = _page("campaigns/site/busy.html", 503, cookies)
    response["Retry-After"] = 5
    return response


def cut_short(status: int, cookies: Cookies) -> HttpResponse:
    response = _page("campaigns/site/cut_short.html", status, cookies)
    response["Connection"] = "close"
    return response


def too_large(limit: int, cookies: Cookies) -> HttpResponse:
    return _page("campaigns/site/too_large.html", 413, cookies, megabytes=f"{limit / 2**20:g}")


def largest_body(content_type: str) -> int:
    with_files = content_type.partition(";")[0].strip().lower() == "multipart/form-data"
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE if with_files else settings.LARGEST_FORM)


def limit_bodies(get_response: Handler) -> Handler:
    """The edge's size limits, for a site that is run under another WSGI server."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        limit = largest_body(request.content_type or "")
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > limit:
            return too_large(limit, request.COOKIES)
        return get_response(request)

    return middleware
