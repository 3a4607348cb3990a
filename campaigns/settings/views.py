"""A campaign's settings, and its cover."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import open_as_gm, open_campaign
from campaigns.settings import forms
from characters.pictures.storage import serve
from characters.web.actions import Actions


def settings(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_as_gm(request, pk)
    kinds = [forms.Configure, forms.SetCover, forms.RemoveCover, forms.Archive, forms.Delete]
    actions = Actions(request, seat, kinds)
    if response := actions.handle():
        return response
    context = {"seat": seat, "forms": actions}
    return render(request, "campaigns/settings/settings.html", context, status=actions.status)


@require_safe
def cover(request: HttpRequest, pk: UUID, picture_pk: UUID) -> HttpResponse:
    return serve(open_campaign(request, pk).campaign.cover_id, picture_pk)
