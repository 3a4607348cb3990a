"""The forms with which a GM keeps a shop, and the boxes of a reward."""

from typing import Any

from django import forms

from campaigns.access import GmAction
from campaigns.shops import services
from campaigns.shops.lines import Lines
from characters.web.fields import WholeNumber, Words
from rules.engine.errors import Refused
from rules.engine.sheet import HIGHEST_AMOUNT
from rules.engine.shops import AVAILABILITY_DIE, Goods, advised_quality, obtainable

STOCK_HINT = "One to a line: “Rope, 10” gives its price, and “Rope ×3, 10” stocks only three."


class RewardFields(forms.Form):
    xp = WholeNumber(0, HIGHEST_AMOUNT, label="XP", required=False)
    gil = WholeNumber(0, HIGHEST_AMOUNT, required=False)
    to_purse = forms.BooleanField(label="Put the gil in the party’s purse", required=False)
    loot = Lines(help_text="One to a line, as in “Potion ×3”. Players claim it from the stash.")


class Markup(WholeNumber):
    def __init__(self) -> None:
        hint = "A minus is a discount."
        super().__init__(-90, 900, label="Markup (%)", required=False, help_text=hint)

    def to_python(self, value: Any) -> int | None:
        return super().to_python(value and str(value).strip().removesuffix("%"))


class OpenShop(GmAction):
    do = "open_shop"
    name = Words()
    markup = Markup()
    quality = WholeNumber(1, AVAILABILITY_DIE, label="Quality Rating", required=False)
    kinds = forms.MultipleChoiceField(
        label="It deals in",
        help_text="Its Quality Rating stocks these, and players may roll to find more of them.",
        choices=[(kind.value, kind.capitalize()) for kind in Goods],
        initial=[kind.value for kind in Goods],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    stock = Lines(label="Stock by hand", help_text=STOCK_HINT)

    def prepare(self) -> None:
        campaign = self.seat.campaign
        if not obtainable(campaign.book, list(Goods)):
            del self.fields["quality"], self.fields["kinds"]
            return
        levels = [each.sheet.level for each in campaign.characters.party() if not each.unreadable]
        advised = advised_quality(campaign.book, levels)
        hint = f" For this party, {advised} or more." if advised else ""
        self.fields["quality"].help_text = f"It stocks whatever is this common, or more so.{hint}"

    def perform(self, data: dict[str, Any]) -> str:
        plan = services.ShopPlan(
            name=data["name"],
            markup=data["markup"] or 0,
            kinds=tuple(data.get("kinds", ())),
            quality=data.get("quality"),
            stock=data["stock"],
        )
        services.open_shop(self.seat.user, self.seat.campaign, plan)
        return f"{plan.name} is open."


class Restock(GmAction):
    do = "restock"
    shop = forms.UUIDField(widget=forms.HiddenInput)
    stock = Lines(
        label="Add or change", help_text=f"{STOCK_HINT} It replaces stock of the same name."
    )
    markup = Markup()
    seen = forms.IntegerField(widget=forms.HiddenInput, label="The form")

    def perform(self, data: dict[str, Any]) -> str:
        markup = data["markup"] or 0
        changed = None if markup == data["seen"] else markup
        if changed is None and not data["stock"]:
            raise Refused("That changes nothing.")
        services.restock(self.seat.user, self.seat.campaign, data["shop"], data["stock"], changed)
        return "The shop has changed."


class SetPrice(GmAction):
    do = "set_price"
    offer_pk = forms.UUIDField()
    price = WholeNumber(1, HIGHEST_AMOUNT, error_messages={"required": "Type its price."})

    def perform(self, data: dict[str, Any]) -> str:
        services.set_price(self.seat.user, self.seat.campaign, data["offer_pk"], data["price"])
        return f"On sale at {data['price']:,} gil."


class Withdraw(GmAction):
    do = "withdraw"
    offer_pk = forms.UUIDField()

    def perform(self, data: dict[str, Any]) -> str:
        services.withdraw(self.seat.user, self.seat.campaign, data["offer_pk"])
        return "Taken off sale."


class CloseShop(GmAction):
    do = "close_shop"
    shop = forms.UUIDField()

    def perform(self, data: dict[str, Any]) -> str:
        services.close(self.seat.user, self.seat.campaign, data["shop"])
        return "The shop is closed."


class ReopenShop(GmAction):
    do = "reopen_shop"
    shop = forms.UUIDField()

    def perform(self, data: dict[str, Any]) -> str:
        services.reopen(self.seat.user, self.seat.campaign, data["shop"])
        return "It is open again."


KEEPING = (OpenShop, Restock, SetPrice, Withdraw, CloseShop, ReopenShop)
