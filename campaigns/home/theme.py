"""Keeps the choice of theme in a cookie, so that it holds when signed out too."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from characters.web.frame import THEME_COOKIE, THEMES


@login_not_required
@require_POST
def choose_theme(request: HttpRequest) -> HttpResponse:
    theme, back = request.POST.get("theme", ""), request.POST.get("back", "")
    response = HttpResponseRedirect(back if url_has_allowed_host_and_scheme(back, None) else "/")
    if theme in THEMES:
        response.set_cookie(
            THEME_COOKIE,
            theme,
            max_age=timedelta(days=400),  # The longest that browsers allow.
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    else:
        response.delete_cookie(THEME_COOKIE)
    return response
