"""A character's portrait, and the page that changes it."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.pictures import forms
from characters.pictures.storage import serve
from characters.web.access import open_sheet
from characters.web.actions import Actions


@require_safe
def portrait(request: HttpRequest, pk: UUID, picture_pk: UUID) -> HttpResponse:
    return serve(open_sheet(request, pk).character.portrait_id, picture_pk)


def change_portrait(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    seat.require()
    actions = Actions(request, seat, [forms.SetPortrait, forms.RemovePortrait])
    if response := actions.handle():
        return response
    context = {"seat": seat, "forms": actions}
    return render(request, "characters/pictures/page.html", context, status=actions.status)
