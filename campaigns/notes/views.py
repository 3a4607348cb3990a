"""A campaign's notes, one note, and a note's pictures."""

from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaigns.access import CampaignSeat, open_campaign
from campaigns.models import Note
from campaigns.notes import forms
from campaigns.notes.copying import copies
from campaigns.notes.services import may_change
from characters.ledger.events import Kind
from characters.models import Event
from characters.pictures.storage import serve
from characters.web.actions import Actions
from characters.web.regions import Region, render_live, untouched
from rules.engine.names import unaccented

SHOWN_IN_FULL = 10
DELETED_LISTED = 50


def _readable(seat: CampaignSeat) -> QuerySet[Note]:
    return seat.campaign.notes.visible_to(seat.viewer).defer("searched")


def _listed(seat: CampaignSeat, search: forms.Search) -> dict[str, Any]:
    found = _readable(seat) if search.is_valid() else Note.objects.none()
    for word in search.cleaned_data.get("q", "").split():
        found = found.filter(searched__contains=unaccented(word))
    present = found.filter(deleted_at=None).order_by("-pinned", "-created_at")
    return {
        "notes": present.select_related("author").prefetch_related("pictures")[:SHOWN_IN_FULL],
        "older": present.defer("body")[SHOWN_IN_FULL:],
        "deleted": found.exclude(deleted_at=None)
        .defer("body")
        .order_by("-deleted_at")[:DELETED_LISTED],
    }


def notes(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    actions = Actions(request, seat, [forms.AddNote, forms.Tick, forms.PinNote])
    if response := actions.handle():
        return response
    search = forms.Search(request.GET)
    listed = partial(_listed, seat, search)

    def update(news: list[Event]) -> dict[str, Any]:
        shown = listed()
        ids = [each.pk for each in shown["notes"]]
        return shown | {"kept": untouched(ids, news, SHOWN_IN_FULL)}

    regions = [Region("new_note", ()), Region("note_list", {Kind.NOTE}, listed, update=update)]
    context = {"forms": actions, "search": search, "query": request.GET.get("q", "").strip()}
    return render_live(
        request, seat, "campaigns/notes/notes.html", regions, context, status=actions.status
    )


def note(request: HttpRequest, pk: UUID, note_pk: UUID) -> HttpResponse:
    at_table = open_campaign(request, pk)
    found = get_object_or_404(_readable(at_table).select_related("author"), pk=note_pk)
    seat = at_table.widened(forms.NoteSeat, note=found)
    kinds = [forms.RewriteNote, forms.Tick, forms.PinNote, forms.RemovePicture, forms.DeleteNote]
    actions = Actions(request, seat, kinds)
    if response := actions.handle():
        return response
    regions = [Region("one_note", {Kind.NOTE}, lambda: {"copies": copies(found.title, found.body)})]
    editable = seat.can_play and may_change(seat.viewer, found)
    context = {"forms": actions, "note": found, "editable": editable}
    return render_live(
        request, seat, "campaigns/notes/note_page.html", regions, context, status=actions.status
    )


@require_safe
def picture(request: HttpRequest, pk: UUID, note_pk: UUID, picture_pk: UUID) -> HttpResponse:
    readable = _readable(open_campaign(request, pk)).only("campaign")
    get_object_or_404(readable, pk=note_pk, pictures__picture=picture_pk)
    return serve(picture_pk, picture_pk)
