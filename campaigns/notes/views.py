"""A campaign's notes."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.access import CampaignSeat, open_campaign
from campaigns.models import Note
from campaigns.notes import forms
from characters.ledger.events import Kind
from characters.web.actions import Actions
from characters.web.regions import Region, render_live

SHOWN_IN_FULL = 10


def _readable(seat: CampaignSeat) -> QuerySet[Note]:
    found = seat.campaign.notes.select_related("author")
    if seat.is_gm:
        return found
    return found.filter(gm_only=False, deleted_at=None) | found.filter(
        gm_only=False, author_id=seat.user.pk
    )


def notes(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    actions = Actions(request, seat, [forms.AddNote])
    if response := actions.handle():
        return response
    present = _readable(seat).filter(deleted_at=None)
    context = {
        "seat": seat,
        "forms": actions,
        "notes": present[:SHOWN_IN_FULL],
        "older": present.defer("body")[SHOWN_IN_FULL:],
        "deleted": _readable(seat).exclude(deleted_at=None).defer("body")[:50],
    }
    regions = [Region("new_note", ()), Region("note_list", {Kind.NOTE})]
    return render_live(
        request, seat, "campaigns/notes/notes.html", regions, context, status=actions.status
    )


def note(request: HttpRequest, pk: UUID, note_pk: UUID) -> HttpResponse:
    at_table = open_campaign(request, pk)
    found = get_object_or_404(_readable(at_table), pk=note_pk)
    seat = at_table.widened(forms.NoteSeat, note=found)
    actions = Actions(request, seat, [forms.RewriteNote, forms.DeleteNote])
    if response := actions.handle():
        return response
    context = {"seat": seat, "forms": actions, "note": found}
    return render(request, "campaigns/notes/note_page.html", context, status=actions.status)
