"""A shop, what it offers, and what it has sold."""

import uuid
from typing import Self

from django.db import models
from django.db.models.functions import Coalesce
from django.utils.functional import cached_property

from characters.models import Entry, Roll
from characters.models.formats import ITEM
from characters.models.stored import StoresJson
from rules.engine.names import LONGEST_NAME
from rules.engine.sheet import Item
from rules.engine.shops import marked_up


class Shop(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(
        "campaigns.Campaign", on_delete=models.PROTECT, related_name="shops"
    )
    name = models.CharField(max_length=LONGEST_NAME)
    # In per cent. Below 0 it is a discount.
    markup = models.SmallIntegerField(default=0)
    quality = models.PositiveSmallIntegerField(null=True)
    # The `Goods` that a roll may find in it.
    kinds = models.JSONField(default=list)
    is_open = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(is_open=True), name="one_open_shop"
            )
        ]

    def __str__(self) -> str:
        return self.name


class OfferQuerySet(models.QuerySet["Offer"]):
    def standing(self) -> Self:
        """With what each has `sold`. One whose roll was voided counts as never made."""
        sales = Sale.objects.filter(offer=models.OuterRef("pk"), entry__reversal=None).order_by()
        sold = sales.values("offer").annotate(total=models.Sum("quantity")).values("total")
        found = self.exclude(roll__voided=True).select_related("roll")
        return found.annotate(sold=Coalesce(models.Subquery(sold), 0))


class Offer(StoresJson, models.Model):
    READERS = ("item",)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    shop = models.ForeignKey(Shop, on_delete=models.CASCADE, related_name="offers")
    # A copy, which no later edit of the catalogue alters.
    item_data = models.JSONField()
    # Before the markup. None until a GM has priced what a Trade check found.
    price = models.PositiveIntegerField(null=True)
    # Whether a GM names the price itself, with no markup on it.
    haggled = models.BooleanField(default=False)
    # How many there were to begin with. None for no limit.
    stock = models.PositiveIntegerField(null=True)
    # The roll that looked for it. It is in the shop only while that roll stands as a pass.
    roll = models.ForeignKey(Roll, on_delete=models.PROTECT, related_name="+", null=True)

    objects = OfferQuerySet.as_manager()
    sold: int

    def __str__(self) -> str:
        return str(self.unreadable or self.item.name)

    @cached_property
    def item(self) -> Item:
        return ITEM.load(self.item_data)

    @property
    def found(self) -> bool:
        return self.roll is None or (not self.roll.unreadable and self.roll.verdict.outcome.passed)

    @property
    def asking(self) -> int | None:
        if self.price is None or self.haggled:
            return self.price
        return marked_up(self.price, self.shop.markup)

    @property
    def left(self) -> int | None:
        return None if self.stock is None else self.stock - self.sold


class Sale(models.Model):
    """Stock is counted from the sales that stand, so undoing a purchase puts it back."""

    offer = models.ForeignKey(Offer, on_delete=models.CASCADE, related_name="sales")
    entry = models.ForeignKey(Entry, on_delete=models.PROTECT, related_name="+")
    quantity = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.offer} × {self.quantity}"
