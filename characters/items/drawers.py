"""The drawers of the inventory: adding, giving, and one item."""

from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.middleware import HtmxDetails

from characters.items import forms, listing
from characters.rolls.scenes import scene_of
from characters.rolls.visibility import see_sheet
from characters.sheet.action_rows import of_items
from characters.sheet.belongings import summary
from characters.web.access import SheetSeat
from characters.web.actions import Actions
from characters.web.fragments import fragment, partials
from characters.web.regions import Context
from rules.engine.equipment import Fitting
from rules.engine.gear import weapons
from rules.engine.names import LONGEST_NAME
from rules.engine.sheet import Item, Slot

DRAWERS = {"add": forms.AddItem, "give": forms.Give, "item": forms.EditItem}
"""The form that each query opens, as in `?item=KEY`."""
MOST_FOUND = 12


def drawer(request: HttpRequest, seat: SheetSeat, actions: Actions) -> HttpResponse | None:
    """The form that was asked for or refused, unless its item has gone."""
    posted = request.POST.get("do")
    asked = (n for n, kind in DRAWERS.items() if kind.do == posted or n in request.GET)
    name = next(asked, None)
    if name is None:
        return None
    key = request.POST.get("item") or request.GET.get(name, "")
    item = seat.character.sheet.items.get(key)
    if not seat.can_play or (name == "item" and not (item and item.in_hand(seat.campaign.day))):
        # The list polls its own address, which must not come to open a drawer.
        return None if posted else redirect(request.path)
    form = actions[DRAWERS[name].do]
    if item and isinstance(form, forms.EditItem):
        form.start_from(key, item)
    elif item:
        form.initial["what"] = key
    context = {
        "seat": seat,
        "character": seat.character,
        "form": form,
        "key": key,
        "item": item,
    }
    if name == "add":
        context |= _wares(seat, request.GET.get("q", "")[:LONGEST_NAME])
    elif item and name == "item":
        context |= _gear(seat, key, item) | {
            "acting": of_items(scene_of(seat.character)).get(key),
            "can_give": forms.takers(seat).exists(),
        }
    template = f"characters/items/{name}.html"
    if HtmxDetails(request).target == "wares":
        return partials(request, {"wares": f"{template}#wares"}, context, status=actions.status)
    return fragment(request, template, context, status=actions.status)


def _wares(seat: SheetSeat, query: str) -> Context:
    book, sheet = seat.campaign.book, see_sheet(seat.character, seat.viewer)
    found, fitting = listing.search(book, query) if query.strip() else [], Fitting(book, sheet)
    owned = Counter[str]()
    for item in sheet.items.values():
        owned[item.name] += item.quantity * item.in_hand(seat.campaign.day)
    wares = []
    for ware in found[:MOST_FOUND]:
        item = ware.item()
        comparison = fitting.on(item) if item.slot else None
        row = listing.Row(ware.key, item, listing.on_a_shelf(book, item), comparison=comparison)
        wares.append((row, ware, owned[ware.name]))
    return {"query": query, "wares": wares, "more": len(found) - len(wares)}


def _gear(seat: SheetSeat, key: str, item: Item) -> Context:
    """Each way to equip or unequip it, with what that would change."""
    book, sheet = seat.campaign.book, seat.character.sheet
    ways = []
    if item.equipped:
        ways.append(("bag", "Unequip", Fitting(book, sheet).off(key)))
    elif item.slot:
        fitting = Fitting(book, sheet)
        ways.append(("slot", "Equip", fitting.on(item)))
        if item.slot == Slot.WEAPON and weapons(sheet) and seat.character.system.has_off_hand:
            ways.append(("off_hand", "Off hand", fitting.on(item, off_hand=True)))
    return {"summary": summary(book, item), "ways": ways, "inert": listing.inert(book, sheet)}
