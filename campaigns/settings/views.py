"""A campaign's settings."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import open_campaign
from campaigns.settings import forms
from characters.web.actions import Actions


def settings(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    seat.require(gm=True)
    actions = Actions(request, seat, [forms.Configure, forms.Archive, forms.Delete])
    if response := actions.handle():
        return response
    context = {"seat": seat, "forms": actions}
    return render(request, "campaigns/settings/settings.html", context, status=actions.status)
