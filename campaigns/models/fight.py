"""A fight, and who takes part in it."""

from typing import Self
from uuid import uuid4

from django.db import models
from django.utils.functional import cached_property

from characters.models import Character, Entry, Event
from characters.models.campaign import Fighter
from characters.models.stored import Format, StoresJson
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import effects
from rules.engine.fights.order import Order
from rules.engine.names import LONGEST_NAME

ORDER: Format[Order] = Format("fight", Order)
FIGHT_STATE = ("fight__data", "fight__dice")
"""Left out where combatants are read with their fight, since each row would decode it again."""


class FightQuerySet(models.QuerySet["Fight"]):
    def waiting_for(self, user: int | models.OuterRef) -> Self:
        """Where their character acts, or where a player has passed the turn to them as a GM."""
        plays = models.Q(
            acting__character__owner=user,
            acting__character__campaign=models.F("campaign"),
            acting__character__npc=False,
            acting__character__benched=False,
            acting__character__deleted_at=None,
        )
        runs = models.Q(
            call__called=user, campaign__memberships__user=user, campaign__memberships__is_gm=True
        )
        return self.filter(plays | runs, running=True)


class Fight(StoresJson, models.Model):
    READERS = ("order",)

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    campaign = models.ForeignKey("Campaign", on_delete=models.CASCADE, related_name="fights")
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    running = models.BooleanField(default=True)
    # Whether players see their chance to hit.
    shows_odds = models.BooleanField(default=True)
    data = models.JSONField(default=dict)
    # Every die cast for the order or an offer. None is removed, so an undo casts none again.
    dice = models.JSONField(default=dict)
    # These three repeat the order's, for queries.
    round = models.PositiveIntegerField(default=0)
    step = models.PositiveIntegerField(default=0)
    acting = models.ForeignKey("Combatant", models.SET_NULL, null=True, related_name="+")
    # Replaced at each move of the turn, so that a form which carries it moves the turn only once.
    turn = models.UUIDField(default=uuid4)
    # The event that told of that move.
    call = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="+")
    # What its end did to statuses, for reopening it.
    closing = models.ManyToManyField(Entry, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = FightQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(running=True), name="one_running_fight"
            )
        ]

    def __str__(self) -> str:
        return self.name or "Fight"

    @property
    def whose_turn(self) -> str:
        return f"{self.acting.character.name}’s turn" if self.acting else "The GM’s move"

    @cached_property
    def order(self) -> Order:
        return ORDER.load(self.data)

    def record(self, order: Order) -> None:
        self.order, self.data = order, ORDER.dump(order, over=self.data)
        self.round, self.step = order.round, order.step


class Move(StoresJson, models.Model):
    """One move of the turn, with all that undoing it takes."""

    READERS = ("before",)

    fight = models.ForeignKey(Fight, on_delete=models.CASCADE, related_name="moves")
    data = models.JSONField()
    # What statuses did meanwhile.
    entries = models.ManyToManyField(Entry, related_name="+")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Move {self.pk}"

    @cached_property
    def before(self) -> Order:
        return ORDER.load(self.data)


class Combatant(models.Model):
    class Out(models.TextChoices):
        ESCAPED = "escaped"
        EJECTED = "ejected"
        REMOVED = "removed"

    fight = models.ForeignKey(Fight, on_delete=models.CASCADE, related_name="combatants")
    # Its id names the combatant in pages and forms.
    character = models.ForeignKey(Character, on_delete=models.PROTECT, related_name="combatants")
    foe = models.BooleanField(default=False)
    # Players know nothing of it. It has no place in the order, and nothing can be aimed at it.
    hidden = models.BooleanField(default=False)
    # Whether players see an NPC's or a monster's HP and statistics.
    scanned = models.BooleanField(default=False)
    out = models.CharField(max_length=10, choices=Out, blank=True)
    # What has been added to a monster's name, to tell it from others of its kind.
    letter = models.CharField(max_length=4, blank=True)
    # The Speed Points that its rolls have cost. Undoing a turn leaves the rolls, and so these.
    spent = models.IntegerField(default=0)
    # The contest that decides whether it has escaped, until a GM overrules that.
    escape = models.ForeignKey("Request", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["fight", "character"], name="one_place_in_a_fight")
        ]

    def __str__(self) -> str:
        return self.character.name

    @property
    def how_out(self) -> str:
        """Empty while it is in the fight. A status can put it out, and so can leaving the party."""
        character = self.character
        if character.deleted_at or character.benched or character.unreadable:
            return self.Out.REMOVED
        ejected = effects(character.campaign.book, character.sheet, Changes.EJECTED)
        return self.out or (self.Out.EJECTED if ejected else "")

    @property
    def present(self) -> bool:
        """Whether it is in the fight and in sight, though it may have fallen."""
        return not (self.hidden or self.how_out)

    def as_fighter(self) -> Fighter:
        return Fighter(self.character, self.foe, self.scanned, self.fight.shows_odds)
