"""The inventory and the workshop."""

from collections import Counter
from dataclasses import replace
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.middleware import HtmxDetails

from characters.items import forms, listing
from characters.items.inventory import lasting
from characters.items.tabs import item_tabs
from characters.ledger.events import Kind
from characters.models import Roll
from characters.rolls.panel import use_links
from characters.rolls.scenes import scene_of
from characters.rolls.visibility import see_sheet
from characters.sheet.action_rows import of_items
from characters.sheet.belongings import in_order, summary
from characters.sheet.forms import SetStatistics
from characters.web.access import SheetSeat, open_sheet
from characters.web.actions import Actions
from characters.web.fragments import fragment, partials
from characters.web.regions import Context, Region, render_live
from rules.engine.equipping import Fitting, problems
from rules.engine.gear import weapons
from rules.engine.names import LONGEST_NAME
from rules.engine.rulebook import Use, What
from rules.engine.sheet import Item, Slot
from rules.engine.statistics import statistics_of

DRAWERS = {"add": forms.AddItem, "give": forms.Give, "item": forms.EditItem}
"""The form that each query opens, as in `?item=KEY`."""
MOST_FOUND = 12


def items(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    kinds = [forms.ItemAction, forms.Equip, forms.AddWare, SetStatistics, *DRAWERS.values()]
    actions = Actions(request, seat, kinds)
    if response := actions.handle() or _drawer(request, seat, actions):
        return response
    character, sheet = seat.character, see_sheet(seat.character, seat.viewer)
    day, book, truths = seat.campaign.day, seat.campaign.book, _truths(seat)
    every = sorted(sheet.items.items(), key=lambda pair: (in_order(pair[1]), pair[0]))

    scene = scene_of(character)

    def crafts(use: Use) -> bool:
        procedure = character.system.procedures[use.kind]
        use = procedure.heeded(use)
        yields = any(row.makes_item or row.what is What.SUPPLY for row in use.rewards)
        return procedure.crafts or yields or bool(use.hours)

    def inventory() -> Context:
        slots, fitting = listing.slots(book, sheet), Fitting(book, sheet)
        worn, acting = {place.key for place in slots}, of_items(replace(scene, sheet=sheet))
        statistics = statistics_of(book, sheet)
        return {
            "slots": slots,
            "gear_problems": problems(book, sheet),
            "statistics": statistics,
            "any_typed": any(each.number for each in statistics),
            "typing": SetStatistics.do in actions.made,
            "can_give": seat.can_play and bool(forms.takers(seat)),
            "lasting": lasting(sheet.items) if seat.can_play else (),
            "inert": listing.inert(book, sheet),
            "held": [
                listing.Row(
                    key,
                    item,
                    summary(book, item),
                    truths.get(item.roll, ""),
                    fitting.on(item) if item.slot and not item.equipped else None,
                    acting.get(key),
                )
                for key, item in every
                if item.in_hand(day) and key not in worn
            ],
        }

    context = {
        "sheet": sheet,
        "projects": [(item, truths.get(item.roll)) for _, item in every if item.ready_day > day],
        "crafts": use_links(character, scene, crafts) if seat.can_play else [],
    }
    touching = {Kind.SHEET, Kind.DAY, Kind.AMENDMENT, Kind.REVEAL}
    regions = [
        item_tabs(seat),
        Region("inventory", touching, inventory),
        Region("crafting", {Kind.TRIES, *touching}),
        # A form that was sent from the drawer gets it back empty, which closes it.
        Region("drawer-content", ()),
    ]
    return render_live(
        request, seat, "characters/items/items.html", regions, context, status=actions.status
    )


def _drawer(request: HttpRequest, seat: SheetSeat, actions: Actions) -> HttpResponse | None:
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
        "can_give": bool(forms.takers(seat)),
    }
    if name == "add":
        context |= _wares(seat, request.GET.get("q", "")[:LONGEST_NAME])
    elif item:
        context |= _gear(seat, key, item) | {"acting": of_items(scene_of(seat.character)).get(key)}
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
    fitting, ways = Fitting(book, sheet), []
    if item.equipped:
        ways.append(("bag", "Unequip", fitting.off(key)))
    elif item.slot:
        ways.append(("slot", "Equip", fitting.on(item)))
        if item.slot == Slot.WEAPON and weapons(sheet) and seat.character.system.has_off_hand:
            ways.append(("off_hand", "Off hand", fitting.on(item, off_hand=True)))
    return {"summary": summary(book, item), "ways": ways, "inert": listing.inert(book, sheet)}


def _truths(seat: SheetSeat) -> dict[str, str]:
    """What only the GM knows of each item, such as whether a herbal mixture works."""
    if not seat.is_gm:
        return {}
    made = [item.roll for item in seat.character.sheet.items.values() if item.roll]
    return {
        str(roll.uuid): " ".join(effect.text for effect in roll.verdict.effects if effect.for_gm)
        for roll in Roll.objects.filter(campaign_id=seat.campaign.pk, uuid__in=made)
        if not roll.unreadable
    }
