"""The forms of the inventory."""

from typing import Any
from uuid import UUID

from django import forms

from characters.items import inventory
from characters.models import Character
from characters.sheet.forms import SheetAction
from characters.web.access import SheetSeat
from characters.web.fields import WholeNumber, Words
from rules.engine.names import alphabetical
from rules.engine.sheet import HIGHEST_AMOUNT, Item

LONGEST_NOTE = 300
_PARTS = ("name", "quantity", "note")


class AddItem(SheetAction):
    do = "add_item"
    button = "Add the item"
    name = Words()
    quantity = WholeNumber(1, inventory.MOST_OF_ONE, label="Count", initial=1)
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


class EditItem(SheetAction):
    do = "edit_item"
    item = forms.CharField(max_length=40, widget=forms.HiddenInput)
    name = Words()
    quantity = WholeNumber(1, inventory.MOST_OF_ONE, label="Count")
    note = Words(LONGEST_NOTE, required=False)

    def prepare(self) -> None:
        for part in _PARTS:
            seen = forms.CharField(required=False, widget=forms.HiddenInput, label="The form")
            self.fields[f"initial-{part}"] = seen

    def start_from(self, key: str, item: Item) -> None:
        parts = inventory.editable(item)
        self.initial = {"item": key, **parts, **{f"initial-{part}": parts[part] for part in parts}}

    def perform(self, data: dict[str, Any]) -> str:
        seen = {part: data[f"initial-{part}"] for part in _PARTS}
        change = inventory.amend(data["item"], self.seat.campaign.day, seen, data)
        try:
            return self.edit(change, "Edited an item")
        except inventory.Overtaken as overtaken:
            self.repost(**{f"initial-{overtaken.field}": overtaken.now})
            raise


def takers(seat: SheetSeat) -> list[tuple[UUID, str]]:
    party = Character.objects.party().filter(campaign_id=seat.campaign.pk)
    return [(each.pk, seat.campaign.label(each)) for each in party.exclude(pk=seat.character.pk)]


class Give(SheetAction):
    do = "give"
    button = "Give"
    what = forms.ChoiceField(initial="gil")
    amount = WholeNumber(1, HIGHEST_AMOUNT, label="How many", initial=1)
    to = forms.ChoiceField(error_messages={"required": "Choose who gets it."})

    def prepare(self) -> None:
        character, day = self.seat.character, self.seat.campaign.day
        held = [
            (key, item.name) for key, item in character.sheet.items.items() if item.in_hand(day)
        ]
        what = [("gil", "Gil"), *sorted(held, key=lambda pair: alphabetical(pair[1]))]
        self.offer("what", what)
        self.offer("to", [("", "Choose…"), *takers(self.seat)])

    def perform(self, data: dict[str, Any]) -> str:
        item = "" if data["what"] == "gil" else data["what"]
        seat = self.seat
        inventory.give(seat.user, seat.character, data["to"], data["amount"], item)
        what = (
            f"{data['amount']} × {seat.character.sheet.items[item].name}"
            if item
            else f"{data['amount']} gil"
        )
        return f"Gave {what} to {dict(takers(seat))[UUID(str(data['to']))]}."
