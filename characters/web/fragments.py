"""What the views share in rendering."""

from collections.abc import Callable, Mapping
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from characters.web.live import is_poll


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Loads another page, where htmx would otherwise patch it into this one."""
    return HttpResponseClientRedirect(url) if HtmxDetails(request) else redirect(url)


def as_uuid(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise Http404 from None


def fragment(
    request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """A page's `fragment` partial for htmx, and the whole page for a browser without it."""
    htmx = HtmxDetails(request)
    if not htmx:
        return render(request, template, context, status=status)
    return partials(request, {htmx.target or "": f"{template}#fragment"}, context, status=status)


def partials(
    request: HttpRequest, templates: Mapping[str, str], context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """A template for each of some elements, by id, and any messages.

    The request's own target is the reply itself, and the others are swapped out of band.
    """
    if not is_poll(request):
        templates = {**templates, "toasts": "characters/web/toasts.html"}
    own = {"partials": templates.items(), "swapped": HtmxDetails(request).target or ""}
    return render(request, "characters/web/partials.html", context | own, status=status)


Handler = Callable[[HttpRequest], HttpResponseBase]
