"""Answers when the database cannot save, or a request cannot be taken as it came."""

import errno
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost
from django.db import Error, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults

from campaigns.config.middleware import Handler
from campaigns.hosting.addresses import serve_command

DISK_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS)
SQLITE_ERRORS = ("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_BUSY")
# A lost connection, a read-only server, a lack of resources, a shutdown, and an I/O error.
POSTGRESQL_STATES = ("08", "25006", "53", "57P", "58")


def cannot_save(error: BaseException | None) -> bool:
    """Whether the disk or the database server is at fault, and not the code."""
    if isinstance(error, OSError):
        return error.errno in DISK_ERRNOS
    if isinstance(error, SessionInterrupted | UpdateError):
        return cannot_save(error.__context__)
    if not isinstance(error, Error):
        return False
    if isinstance(error.__cause__, sqlite3.Error):
        return getattr(error.__cause__, "sqlite_errorname", "").startswith(SQLITE_ERRORS)
    state = getattr(error.__cause__, "sqlstate", None)
    return state.startswith(POSTGRESQL_STATES) if state else isinstance(error, OperationalError)


@contextmanager
def if_it_can_be_saved() -> Iterator[None]:
    """For a write that a page can do without, so that the page still opens on a full disk."""
    try:
        yield
    except Error as error:
        if not cannot_save(error):
            raise


def _page(template: str, status: int, **context: object) -> HttpResponse:
    # Without the request, whose user and messages would need the database.
    return HttpResponse(render_to_string(template, context), status=status)


def server_error(request: HttpRequest) -> HttpResponse:
    if not cannot_save(sys.exception()):
        return defaults.server_error(request)
    return _page("hosting/cannot_save.html", 503)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if cannot_save(exception):
        # Django takes any failure to save a session for a sign-out in another tab.
        return _page("hosting/cannot_save.html", 503)
    elsewhere = settings.PUBLIC_URL if isinstance(exception, DisallowedHost) else ""
    return _page("hosting/bad_request.html", 400, elsewhere=elsewhere)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Tells a form that came by an address the site does not expect from one that is stale."""
    origin = request.headers.get("Origin", "null")
    expected = ("null", settings.PUBLIC_URL, f"{request.scheme}://{request.get_host()}")
    if origin in expected:
        return render(request, "403_csrf.html", status=403)
    # The page never repeats `origin`, which may be another site's.
    context = {"public_url": settings.PUBLIC_URL, "serve": serve_command()}
    return render(request, "hosting/wrong_address.html", context, status=403)


def busy() -> HttpResponse:
    response = _page("hosting/busy.html", 503)
    response["Retry-After"] = 5
    return response


def cut_short(status: int) -> HttpResponse:
    response = _page("hosting/cut_short.html", status)
    response["Connection"] = "close"
    return response


def too_large(limit: int) -> HttpResponse:
    return _page("hosting/too_large.html", 413, megabytes=f"{limit / 2**20:g}")


def largest_body(content_type: str) -> int:
    with_files = content_type.partition(";")[0].strip().lower() == "multipart/form-data"
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE if with_files else settings.LARGEST_FORM)


def limit_bodies(get_response: Handler) -> Handler:
    """The edge's size limits, for a site that is run under another WSGI server."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        limit = largest_body(request.content_type or "")
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > limit:
            return too_large(limit)
        return get_response(request)

    return middleware
