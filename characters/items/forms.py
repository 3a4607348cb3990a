"""The forms of the inventory."""

from typing import Any

from django import forms

from characters.items import inventory
from characters.models import Character
from characters.sheet.forms import SheetAction
from characters.web.fields import WholeNumber, Words
from rules.engine.names import alphabetical
from rules.engine.sheet import HIGHEST_AMOUNT, Item

LONGEST_NOTE = 300


class AddItem(SheetAction):
    do = "add_item"
    button = "Add the item"
    name = Words()
    quantity = WholeNumber(1, inventory.MOST_OF_ONE, initial=1)
    note = Words(LONGEST_NOTE, label="Note (optional)", required=False)

    def perform(self, data: dict[str, Any]) -> str:
        item = Item(name=data["name"], quantity=data["quantity"], note=data["note"])
        return self.edit(inventory.add(item), "Added an item")


class ItemAction(SheetAction):
    do = "item"
    item = forms.CharField(max_length=40)
    how = forms.ChoiceField(choices=[(how, how) for how in ("use", "recharge", "discard")])

    def perform(self, data: dict[str, Any]) -> str:
        change, reason = {
            "use": (inventory.use, "Used an item"),
            "recharge": (inventory.recharge, "Recharged an item"),
            "discard": (inventory.discard, "Discarded an item"),
        }[data["how"]]
        return self.edit(change(data["item"], self.seat.campaign.day), reason)


class Annotate(SheetAction):
    do = "annotate"
    item = forms.CharField(max_length=40)
    seen = Words(LONGEST_NOTE, required=False)
    note = Words(LONGEST_NOTE, required=False)

    def perform(self, data: dict[str, Any]) -> str:
        change = inventory.annotate(
            data["item"], self.seat.campaign.day, data["seen"], data["note"]
        )
        return self.edit(change, "Described an item")


class Give(SheetAction):
    do = "give"
    button = "Give"
    what = forms.ChoiceField(initial="gil")
    amount = WholeNumber(1, HIGHEST_AMOUNT, label="How many", initial=1)
    to = forms.ChoiceField()

    def prepare(self) -> None:
        character, day = self.seat.character, self.seat.campaign.day
        party = Character.objects.party().filter(campaign_id=character.campaign_id)
        self.others = [(c.pk, self.seat.campaign.label(c)) for c in party.exclude(pk=character.pk)]
        held = [
            (key, item.name) for key, item in character.sheet.items.items() if item.in_hand(day)
        ]
        what = [("gil", "Gil"), *sorted(held, key=lambda pair: alphabetical(pair[1]))]
        self.offer("what", what)
        self.offer("to", self.others)

    def perform(self, data: dict[str, Any]) -> str:
        item = "" if data["what"] == "gil" else data["what"]
        seat = self.seat
        inventory.give(seat.user, seat.character, data["to"], data["amount"], item)
        return "Given."
