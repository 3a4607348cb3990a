"""The inventory and the workshop."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters.items import forms
from characters.items.inventory import lasting
from characters.ledger.events import Kind
from characters.models import Roll
from characters.rolls.panel import use_links
from characters.rolls.scenes import scene_of
from characters.rolls.visibility import see_sheet
from characters.web.access import SheetSeat, open_sheet
from characters.web.actions import Actions
from characters.web.fragments import fragment
from characters.web.regions import Region, render_live
from rules.engine.names import unaccented
from rules.engine.rulebook import Use
from rules.engine.sheet import Item

DRAWERS = {"add": forms.AddItem, "give": forms.Give, "item": forms.EditItem}
"""The form that each query opens, as in `?item=KEY`."""


def items(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    actions = Actions(request, seat, [forms.ItemAction, *DRAWERS.values()])
    if response := actions.handle() or _drawer(request, seat, actions):
        return response
    day, sheet = seat.campaign.day, see_sheet(seat.character, seat.viewer)
    every = sorted(sheet.items.items(), key=lambda pair: (*_order(pair[1]), pair[0]))
    character, truths = seat.character, _truths(seat)

    def crafts(use: Use) -> bool:
        procedure = character.system.procedures[use.kind]
        return procedure.crafts or any(row.makes_item for row in procedure.heeded(use).rewards)

    rows = [(key, item, truths.get(item.roll)) for key, item in every]
    context = {
        "seat": seat,
        "character": character,
        "sheet": sheet,
        "can_give": seat.can_play and bool(forms.takers(seat)),
        "lasting": lasting(sheet.items) if seat.can_play else (),
        "held": [row for row in rows if row[1].in_hand(day)],
        "projects": [row for row in rows if row[1].ready_day > day],
        "crafts": use_links(character, scene_of(character), crafts) if seat.can_play else [],
    }
    kinds = {Kind.SHEET, Kind.DAY, Kind.AMENDMENT, Kind.REVEAL}
    regions = [Region("inventory", kinds), Region("crafting", {Kind.TRIES, *kinds})]
    # A form that was sent from the drawer gets it back empty, which closes it.
    regions.append(Region("drawer-content", ()))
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
    return fragment(request, f"characters/items/{name}.html", context, status=actions.status)


def _order(item: Item) -> tuple[str, int, int]:
    return unaccented(item.name), item.ready_day, item.max_charges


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
