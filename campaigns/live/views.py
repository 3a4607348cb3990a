"""The GM's list of who is here."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import open_campaign
from campaigns.live.presence import who_is_here


@require_safe
def here(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    seat.require(gm=True)
    return render(request, "campaigns/live/here.html", {"seat": seat, **who_is_here(seat)})
