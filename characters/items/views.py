"""The inventory and the workshop."""

from dataclasses import replace
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from characters.items import forms, listing
from characters.items.drawers import DRAWERS, drawer
from characters.items.inventory import lasting
from characters.items.tabs import item_tabs
from characters.items.truths import truths_of
from characters.ledger.events import Kind
from characters.rolls.panel import use_links
from characters.rolls.scenes import scene_of
from characters.rolls.visibility import see_sheet
from characters.sheet.action_rows import of_items
from characters.sheet.belongings import in_order, summary
from characters.sheet.forms import SetStatistics, statistics_fold
from characters.web.access import open_sheet
from characters.web.actions import Actions
from characters.web.regions import Context, Region, render_live
from rules.engine.equipment import problems
from rules.engine.rulebook import Use, What


def items(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    kinds = [forms.ItemAction, forms.Equip, forms.AddWare, SetStatistics, *DRAWERS.values()]
    actions = Actions(request, seat, kinds)
    if response := actions.handle() or drawer(request, seat, actions):
        return response
    character, sheet = seat.character, see_sheet(seat.character, seat.viewer)
    day, book = seat.campaign.day, seat.campaign.book
    made = (item.roll for item in seat.character.sheet.items.values())
    truths = truths_of(seat.campaign, seat.viewer, made)
    every = sorted(sheet.items.items(), key=lambda pair: (in_order(pair[1]), pair[0]))
    scene = scene_of(character)

    def crafts(use: Use) -> bool:
        procedure = character.system.procedures[use.kind]
        use = procedure.heeded(use)
        yields = any(row.makes_item or row.what is What.SUPPLY for row in use.rewards)
        return procedure.crafts or yields or bool(use.hours)

    def inventory() -> Context:
        slots = listing.slots(book, sheet)
        comparisons = listing.comparisons(book, sheet) if seat.can_play else {}
        worn, acting = {place.key for place in slots}, of_items(replace(scene, sheet=sheet))
        bag = {key: item for key, item in every if item.in_hand(day) and key not in worn}
        summaries = listing.summaries(book, bag)
        return {
            "slots": slots,
            "gear_problems": problems(book, sheet),
            **statistics_fold(book, sheet, actions),
            "can_give": seat.can_play and forms.takers(seat).exists(),
            "lasting": lasting(sheet.items) if seat.can_play else (),
            "inert": listing.inert(book, sheet),
            "held": [
                listing.Row(
                    key,
                    item,
                    summaries[key],
                    truths.get(item.roll, ""),
                    comparisons.get(key),
                    acting.get(key),
                )
                for key, item in bag.items()
            ],
        }

    context = {
        "sheet": sheet,
        "projects": [
            (item, summary(book, item), truths.get(item.roll))
            for _, item in every
            if item.ready_day > day
        ],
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
