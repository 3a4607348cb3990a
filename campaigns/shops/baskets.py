"""The forms with which a character buys, sells, looks for things and uses the stash."""

import re
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.utils.functional import cached_property

from campaigns.shops import finding, stash, trading
from campaigns.shops.trading import Pick
from characters.items.inventory import MOST_OF_ONE
from characters.web.access import SheetSeat
from characters.web.actions import Action
from characters.web.fields import WholeNumber
from rules.engine.errors import Refused
from rules.engine.sheet import HIGHEST_AMOUNT
from rules.engine.wording import count

_BOX = re.compile(r"count:(?P<key>.+):(?P<price>[0-9]{1,9})")


class Basket(Action[SheetSeat]):
    """A box for each thing, whose name holds its key and the price that was shown.

    The boxes are read from what was sent, so a thing that has since gone is refused, not skipped.
    """

    sign: ClassVar[int] = 0
    """What its prices do to the character's gil."""

    @cached_property
    def boxes(self) -> list[tuple[re.Match[str], str]]:
        named = ((_BOX.fullmatch(name), text) for name, text in self.data.items())
        return [(box, text) for box, text in named if box]

    @cached_property
    def typed(self) -> dict[str, str]:
        return {box["key"]: text for box, text in self.boxes}

    def picks(self) -> list[Pick]:
        read = WholeNumber(0, MOST_OF_ONE).to_python
        try:
            numbers = [(box, read(text)) for box, text in self.boxes]
        except ValidationError as error:
            raise Refused(f"How many? {error.message}") from None
        return [Pick(box["key"], n, int(box["price"])) for box, n in numbers if n]


def _tally(picks: list[Pick]) -> str:
    things = count(sum(pick.number for pick in picks), "item")
    return f"{things} for {trading.total(picks):,} gil"


class Buy(Basket):
    do, button, sign = "buy", "Buy", -1
    shop = forms.UUIDField(widget=forms.HiddenInput)

    def perform(self, data: dict[str, Any]) -> str:
        picks = self.picks()
        trading.buy(self.seat.user, self.seat.character, data["shop"], picks)
        return f"Bought {_tally(picks)}."


class Sell(Basket):
    do, button, sign = "sell", "Sell", 1
    shop = forms.UUIDField(widget=forms.HiddenInput)

    def perform(self, data: dict[str, Any]) -> str:
        picks = self.picks()
        trading.sell(self.seat.user, self.seat.character, data["shop"], picks)
        return f"Sold {_tally(picks)}."


class LookFor(Action[SheetSeat]):
    do = "look_for"
    shop = forms.UUIDField()
    ware = forms.CharField()
    how = forms.ChoiceField(choices=[(how, how) for how in ("availability", "trade")])

    def perform(self, data: dict[str, Any]) -> str:
        seat, trade = self.seat, data["how"] == "trade"
        offer = finding.look_for(
            seat.user,
            seat.character,
            data["shop"],
            data["ware"],
            trade=trade,
            accepted=self.accepted,
        )
        if not offer.found:
            return f"No luck: {offer} is not to be had here."
        return f"Found {offer}. {'The GM sets its price.' if trade else 'It is on sale now.'}"


class TakeOut(Basket):
    do, button = "take_out", "Take"
    putting: ClassVar[bool] = False
    gil = WholeNumber(0, HIGHEST_AMOUNT, label="Gil to take", required=False)

    def perform(self, data: dict[str, Any]) -> str:
        seat, counts = self.seat, {pick.key: pick.number for pick in self.picks()}
        entry = stash.move(
            seat.user, seat.character, counts, data["gil"] or 0, putting=self.putting
        )
        return f"{entry.reason}: {', '.join(entry.lines)}."


class PutIn(TakeOut):
    do, button, putting = "put_in", "Put in", True
    gil = WholeNumber(0, HIGHEST_AMOUNT, label="Gil to put in", required=False)


class ShareOut(Action[SheetSeat]):
    do = "share_out"
    purse = forms.IntegerField()

    def perform(self, data: dict[str, Any]) -> str:
        share = stash.share_out(self.seat.user, self.seat.character, data["purse"])
        return f"Everyone in the party gets {share:,} gil."
