"""Requires a sign-in everywhere, and keeps one alive while it is used."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from django.contrib import auth
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from campaigns.accounts.sessions import renew
from characters.web.fragments import Handler


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, view_func: Any, *rest: Any) -> Any:
        if getattr(view_func, "login_required", True):
            # It is needed at once, and a lazy user would slow each of a page's many looks at it.
            request.user = auth.get_user(request)
        return super().process_view(request, view_func, *rest)

    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponseBase:
        htmx = HtmxDetails(request)
        if not htmx:
            return super().handle_no_permission(request, view_func)
        # htmx would follow a plain redirect and swap the login page into a fragment's place.
        page = htmx.current_url_abs_path or reverse("home")
        return HttpResponseClientRedirect(f"{reverse('login')}?{urlencode({'next': page})}")


def renew_session(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # A view that never looked at the session is spared the queries that load it.
        session = request.session
        if response.status_code >= 500 or not session.accessed or session.modified:
            return response
        if request.user.is_authenticated and renew(request):
            # A trial, since Django's own save would turn a full disk into a failed page.
            session.modified = False
            with suppress(UpdateError):
                session.save()
                session.modified = True
        return response

    return middleware
