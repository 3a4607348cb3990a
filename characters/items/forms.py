"""The forms of the inventory."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.db.models import QuerySet

from characters.items import inventory, wearing
from characters.models import Character
from characters.sheet import edits
from characters.sheet.forms import SheetAction
from characters.web.access import SheetSeat
from characters.web.fields import WholeNumber, Words
from rules.admin.catalogue_forms import BonusesField
from rules.engine.changes import apply
from rules.engine.equipment import Fitting
from rules.engine.errors import Refused
from rules.engine.formulas import name_key
from rules.engine.gear import SLOTS
from rules.engine.names import alphabetical, spelling
from rules.engine.sheet import HIGHEST_AMOUNT, LONGEST_NOTE, Item
from rules.engine.statistics import bonus_names
from rules.models.catalogue import HIGHEST_TIER


class Bonuses(BonusesField):
    """Refuses a name that would add to nothing, unless the sheet has it already."""

    kept: Collection[str] = ()

    def read(self, found: list[str]) -> dict[str, int]:
        bonuses, known = super().read(found), bonus_names(self.rules)
        for name in bonuses:
            if name_key(name) not in (*known, *map(name_key, self.kept)):
                names = ", ".join(dict.fromkeys(known.values()))
                raise forms.ValidationError(f"{name} is none of these: {names}.")
        return bonuses


class ItemForm(SheetAction):
    name = Words()
    quantity = WholeNumber(1, inventory.MOST_OF_ONE, label="Count", initial=1)
    note = Words(LONGEST_NOTE, required=False)
    slot = forms.ChoiceField(required=False)
    item_class = Words(
        label="Class", required=False, widget=forms.TextInput({"list": "item-classes"})
    )
    tier = WholeNumber(0, HIGHEST_TIER, required=False)
    abilities = Words(LONGEST_NOTE, required=False)
    condition = forms.ChoiceField(
        choices=[("", "Sound"), ("damaged", "Damaged"), ("broken", "Broken")], required=False
    )
    price = WholeNumber(0, HIGHEST_AMOUNT, label="Shop price", required=False)

    def prepare(self) -> None:
        book, character = self.seat.campaign.book, self.seat.character
        # What a file brought stays valid, so that editing another part loses nothing.
        items, slots = character.sheet.items.values(), character.system.slots
        foreign = {i.slot: SLOTS[i.slot] for i in items if i.slot and i.slot not in slots}
        self.offer("slot", [("", "None"), *slots.items(), *sorted(foreign.items())])
        first = next(iter(book.statistics.values()), None)
        hint = f"While it is equipped, such as {f'+5 {first.name}, ' if first else ''}+1 STR."
        bonuses = Bonuses(rules=book, required=False, help_text=hint)
        bonuses.kept = [name for item in items for name in item.bonuses]
        self.fields["bonuses"] = bonuses

    @property
    def classes(self) -> list[str]:
        """To suggest: the rulebook's, or else those that the character has a skill for."""
        book, character = self.seat.campaign.book, self.seat.character
        names = [row.name for row in book.weapon_classes.values() if not row.retired]
        return names or character.system.weapon_kinds(book, character.sheet)

    @property
    def shows_gear(self) -> bool:
        return bool(self["slot"].value()) or not self.errors.keys().isdisjoint(inventory.GEAR_PARTS)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["item_class"] = spelling(data.get("item_class", ""), self.classes)
        return data | {part: data.get(part) or 0 for part in ("tier", "price")}


class AddItem(ItemForm):
    do = "add_item"
    button = "Add the item"

    def perform(self, data: dict[str, Any]) -> str:
        item = Item(**{part: data[part] for part in inventory.PARTS})
        return self.edit(inventory.add(item), "Added an item")


class AddWare(SheetAction):
    do = "add_ware"
    ware = forms.CharField()
    price = forms.IntegerField(required=False)
    """What the page showed, if a new character is buying it as starting gear."""

    def perform(self, data: dict[str, Any]) -> str:
        ware = self.seat.campaign.book.wares.get(data["ware"])
        if ware is None or ware.retired:
            raise Refused("That item is no longer in the catalogue.")
        if data["price"] is None:
            return self.edit(inventory.add(ware.item()), "Added an item")
        if not self.seat.character.draft:
            raise Refused("Starting gear is bought before the first roll. Now it takes a shop.")
        if data["price"] != ware.price:
            raise Refused(f"{ware.name} now costs {ware.price} gil. Nothing was bought.")
        bought = edits.together(edits.shift("gil", -ware.price), inventory.add(ware.item()))
        return self.edit(bought, "Bought starting gear")


class Equip(SheetAction):
    do = "equip"
    item = forms.CharField(max_length=40)
    where = forms.ChoiceField(choices=[(where, where) for where in ("slot", "off_hand", "bag")])

    def perform(self, data: dict[str, Any]) -> str:
        book, day, where = self.seat.campaign.book, self.seat.campaign.day, data["where"]
        change = (
            wearing.unequip(data["item"], day)
            if where == "bag"
            else wearing.equip(book, data["item"], day, off_hand=where == "off_hand")
        )
        entry = edits.edit(self.seat.user, self.seat.character, change, "Changed gear")
        after = entry.character.sheet
        before, _ = apply(after, (each.inverse() for each in entry.changes))
        shifts = Fitting(book, before).shifts_to(after)
        return "; ".join([*entry.lines, *(f"{s.label} {s.before} → {s.after}" for s in shifts)])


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


class EditItem(ItemForm):
    do = "edit_item"
    item = forms.CharField(max_length=40, widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        for part in inventory.PARTS:
            seen = forms.CharField(required=False, widget=forms.HiddenInput, label="The form")
            self.fields[f"initial-{part}"] = seen

    def start_from(self, key: str, item: Item) -> None:
        parts = inventory.editable(item)
        self.initial = {"item": key, **parts, **{f"initial-{part}": parts[part] for part in parts}}

    def perform(self, data: dict[str, Any]) -> str:
        seen = {part: data[f"initial-{part}"] for part in inventory.PARTS}
        campaign = self.seat.campaign
        change = inventory.amend(campaign.book, data["item"], campaign.day, seen, data)
        try:
            return self.edit(change, "Edited an item")
        except inventory.Overtaken as overtaken:
            self.repost(**{f"initial-{overtaken.field}": overtaken.now})
            raise


def takers(seat: SheetSeat) -> QuerySet[Character]:
    party = Character.objects.party().filter(campaign_id=seat.campaign.pk)
    return party.exclude(pk=seat.character.pk)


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
        label = self.seat.campaign.label
        self.labels = {str(each.pk): label(each) for each in takers(self.seat).only("name")}
        self.offer("to", [("", "Choose…"), *self.labels.items()])

    def perform(self, data: dict[str, Any]) -> str:
        item = "" if data["what"] == "gil" else data["what"]
        seat = self.seat
        inventory.give(seat.user, seat.character, data["to"], data["amount"], item)
        what = (
            f"{data['amount']} × {seat.character.sheet.items[item].name}"
            if item
            else f"{data['amount']} gil"
        )
        return f"Gave {what} to {self.labels[data['to']]}."
