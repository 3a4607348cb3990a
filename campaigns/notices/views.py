"""The page of a person's devices, and the two files that make the site an app."""

from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.accounts.models import User
from campaigns.notices import browser, services
from campaigns.notices.forms import Subscription
from characters.web.fragments import as_uuid
from characters.web.submissions import once
from rules.engine.errors import Refused

NIGHT = "#060a1e"
ICONS = [("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")]


def notices(request: HttpRequest) -> HttpResponse:
    user, refusal = cast(User, request.user), ""
    if request.method == "POST":
        try:
            return once(request, lambda: _act(request, user))
        except Refused as refused:
            refusal = str(refused)
    devices, marked = list(services.devices_of(user)), browser.marked(request)
    context: dict[str, Any] = {
        "devices": devices,
        "this": next((device for device in devices if device.pk in marked), None),
        "refusal": refusal,
    }
    if settings.BEHIND_HTTPS:
        from campaigns.notices.push import site_key  # noqa: PLC0415 - see its docstring

        context["key"] = site_key().for_browsers
    return render(
        request, "campaigns/notices/notices.html", context, status=422 if refusal else 200
    )


def _act(request: HttpRequest, user: User) -> HttpResponse:
    response = redirect("notices")
    match request.POST.get("do"):
        case "on":
            form = Subscription(request.POST)
            if not form.is_valid():
                raise Refused("This browser did not give an address for its notices. Try again.")
            name, replaced = browser.name_of(request), browser.marked(request)
            device = services.turn_on(user, name, replaced, **form.cleaned_data)
            browser.mark(request, response, device)
            messages.success(request, "Notices are on for this device.")
        case "remove":
            services.remove(user, as_uuid(request.POST.get("device", "")))
            messages.success(request, "That device gets no more notices.")
        case "test":
            services.queue_test(user, as_uuid(request.POST.get("device", "")))
            messages.success(request, "A test is on its way.")
        case _:
            raise BadRequest("This page has no such form.")
    return response


@login_not_required
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/{name}.png"),
            "type": "image/png",
            "sizes": f"{size}x{size}",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
    ]
    app = {
        "name": "Crystal Table",
        "short_name": "Crystal Table",
        **dict.fromkeys(("id", "start_url", "scope"), reverse("home")),
        "display": "standalone",
        "theme_color": NIGHT,
        "background_color": NIGHT,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@login_not_required
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Not a static file: its scope is its folder, and its address must never change."""
    script = render_to_string("campaigns/notices/service-worker.js")
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
