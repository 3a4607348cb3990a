"""A beat that opens a shop."""

from typing import Any
from uuid import UUID

from campaigns.access import CampaignSeat
from campaigns.models import Beat
from campaigns.models.plans import PlannedShop
from campaigns.prep.beat_form import BeatForm
from campaigns.prep.kinds.kind import BeatKind, Odds, Went, first_words, made_by, read
from campaigns.prep.party import Party
from campaigns.shops.forms import OpenShop
from campaigns.shops.lines import Lines
from campaigns.shops.services import ShopPlan, first_stock, open_shop
from characters.models.campaign import User
from rules.addresses import address
from rules.engine.shops import marked_up
from rules.engine.wording import count, dotted, number, signed


class ShopForm(BeatForm):
    plan_type, name_hint = PlannedShop, "Players see it once the shop is open."

    def prepare(self) -> None:
        super().prepare()
        usual = OpenShop(self.seat).fields
        self.fields |= {name: field for name, field in usual.items() if name != "name"}
        if self.is_new:
            del self.initial["kinds"]

    def plan(self, data: dict[str, Any]) -> PlannedShop:
        plan: PlannedShop = super().plan({**data, "stock": self.typed("stock")})
        first_stock(self.seat.campaign.book, _shop("", plan))
        return plan

    def usual_name(self, plan: PlannedShop) -> str:
        return "A shop"


def _shop(name: str, plan: PlannedShop) -> ShopPlan:
    stock = read(Lines(), plan.stock, "stock")
    return ShopPlan(
        name=name, markup=plan.markup or 0, kinds=plan.kinds, quality=plan.quality, stock=stock
    )


class ShopKind(BeatKind):
    key, label, icon, verb, form = "shop", "Shop", "store", "Open", ShopForm

    def summary(self, party: Party, beat: Beat) -> str:
        plan = beat.plan
        quality = f"Quality Rating {plan.quality}" if plan.quality else ""
        markup = f"prices {signed(plan.markup)}%" if plan.markup else ""
        return dotted("Shop", quality, markup, first_words(plan.stock))

    def outlook(self, party: Party, beat: Beat) -> list[Odds]:
        plan = _shop("", beat.plan)
        offers = first_stock(party.campaign.book, plan)
        stock = sorted((marked_up(o.price or 0, plan.markup), o.item.name) for o in offers)
        if not stock:
            return [Odds("It has nothing to sell, and only buys", icon=self.icon)]
        span = " to ".join(dict.fromkeys(number(price) for price, _ in (stock[0], stock[-1])))
        lines = [
            Odds(f"{count(len(stock), 'thing')} for sale", "", (f"{span} gil",), icon=self.icon)
        ]
        for each in party.characters:
            within = [(price, name) for price, name in stock if price <= each.sheet.gil]
            best = f"at best {within[-1][1]}, for {number(within[-1][0])}" if within else ""
            detail = dotted(f"Has {number(each.sheet.gil)} gil", best)
            claim = f"{each.public_name} can afford"
            lines.append(Odds(claim, f"{len(within)} of {len(stock)}", (detail,), each))
        return lines

    def fire(self, gm: User, party: Party, beat: Beat) -> list[UUID]:
        return [open_shop(gm, party.campaign, _shop(beat.name, beat.plan)).pk]

    def went(self, seat: CampaignSeat, beats: list[Beat]) -> dict[str, Went]:
        url = address("campaign_shop", seat.campaign.pk)
        found = seat.campaign.shops.filter(pk__in=made_by(beats)).values_list("pk", "is_open")
        return {
            str(pk): Went("The shop is open" if is_open else "The shop has closed", url)
            for pk, is_open in found
        }
