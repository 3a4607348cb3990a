"""A character's settings, and the GM's tools for it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.ledger.events import Kind
from characters.sheet import manage_forms as forms
from characters.sheet import roster
from characters.web.access import open_sheet
from characters.web.actions import Actions
from characters.web.regions import Region, render_live
from rules.engine.errors import Refused


def manage(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    kinds = [forms.Rename, forms.Bench, forms.Reopen, forms.Award, forms.Delete]
    actions = Actions(request, seat, kinds)
    if response := actions.handle():
        return response
    context = {"forms": actions}
    regions = [Region("manage", {Kind.SHEET})]
    return render_live(
        request, seat, "characters/sheet/manage.html", regions, context, status=actions.status
    )


@require_POST
def restore(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk, even_if_deleted=True)
    seat.require()
    try:
        roster.restore(seat.user, seat.character)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("deleted")
    return redirect(seat.character)
