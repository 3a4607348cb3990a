"""The drawer in which an action is written."""

from dataclasses import replace
from typing import Any, cast
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.middleware import HtmxDetails

from characters.actions.editor_forms import RemoveAction, TakeSpell, WriteAction
from characters.actions.edits import written
from characters.web.access import SheetSeat, open_sheet
from characters.web.actions import Actions
from characters.web.fragments import fragment, partials
from rules.engine.actions.action import Action, Does
from rules.engine.actions.repertoire import ITEM, Repertoire
from rules.engine.sheet import Slot

TEMPLATE = "characters/actions/write.html"
BASE = "characters/base.html"


def write(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    seat.require()
    page = seat.character.get_absolute_url()
    return edit_actions(request, seat, [WriteAction, RemoveAction, TakeSpell], page)


def edit_actions(
    request: HttpRequest, seat: Any, kinds: list[Any], page: str, base: str = BASE
) -> HttpResponse:
    """For any seat with a `character`. `kinds` save its actions, and they are listed at `page`."""
    actions = Actions(request, seat, kinds)
    previewing = "preview" in request.POST
    if previewing and HtmxDetails(request):
        return render(request, f"{TEMPLATE}#outlook", {"form": WriteAction(seat, request.POST)})
    if not previewing and (response := actions.handle()):
        return response
    key, form = request.GET.get("action", ""), cast(WriteAction, actions[WriteAction.do])
    action = _as_offered(seat, key)
    if key and action is None and not form.is_bound:
        return _closed(request, page)
    if action:
        form.start_from(key, action)
    if previewing:
        form.initial |= request.POST.dict()
    context = {
        "seat": seat,
        "base": base,
        "form": form,
        "forms": actions,
        "key": key,
        "title": action.name if action else "A new action",
        "removable": written(seat.character.sheet, key) is not None,
    }
    return fragment(request, TEMPLATE, context, status=actions.status)


def _closed(request: HttpRequest, page: str) -> HttpResponse:
    """An empty drawer closes."""
    if not HtmxDetails(request):
        return redirect(page)
    return partials(request, {"drawer-content": f"{TEMPLATE}#closed"}, {})


def _as_offered(seat: SheetSeat, key: str) -> Action | None:
    """What the form starts from. For an item, that may be the catalogue's or its class's."""
    sheet, day = seat.character.sheet, seat.campaign.day
    item = sheet.items.get(key.removeprefix(ITEM))
    if item is None or not item.in_hand(day):
        return sheet.actions.get(key)
    action = Repertoire(seat.campaign.book, sheet, day).action_of(item) or Action(name=item.name)
    unarmed = item.slot == Slot.WEAPON and not (action.effect or item.action)
    return replace(action, effect=Does.PHYSICAL) if unarmed else action
