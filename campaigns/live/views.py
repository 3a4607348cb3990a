"""The GM's list of who is here."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from campaigns.access import open_as_gm
from campaigns.live.presence import who_is_here
from characters.web.fragments import fragment


@require_safe
def here(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_as_gm(request, pk)
    context = {"seat": seat, "here": who_is_here(seat)}
    if HtmxDetails(request).target == "here":
        return render(request, "campaigns/live/here.html", context)
    return fragment(request, "campaigns/live/list.html", context)
