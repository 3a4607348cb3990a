"""What the views share in rendering."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect


def is_htmx(request: HttpRequest) -> bool:
    return "HTTP_HX_REQUEST" in request.META


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Loads another page, where htmx would otherwise patch it into this one."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def as_uuid(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise Http404 from None


def fragment(
    request: HttpRequest, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """A page's `fragment` partial for htmx, and the whole page for a browser without it."""
    name = f"{template}#fragment" if is_htmx(request) else template
    return render(request, name, context, status=status)


Handler = Callable[[HttpRequest], HttpResponseBase]
