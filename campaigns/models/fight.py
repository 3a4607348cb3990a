"""A fight, and who takes part in it."""

from uuid import uuid4

from django.db import models

from characters.models import Character
from characters.models.campaign import Fighter
from rules.engine.names import LONGEST_NAME


class Fight(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    campaign = models.ForeignKey("Campaign", on_delete=models.CASCADE, related_name="fights")
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    running = models.BooleanField(default=True)
    # Whether players see their chance to hit.
    shows_odds = models.BooleanField(default=True)
    # 0 until the first turn, while the GM sets it up.
    round = models.PositiveIntegerField(default=0)
    acting = models.ForeignKey("Combatant", models.SET_NULL, null=True, related_name="+")
    # Replaced at each move of the turn, so that a form which carries it moves the turn only once.
    turn = models.UUIDField(default=uuid4)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(running=True), name="one_running_fight"
            )
        ]

    def __str__(self) -> str:
        return self.name or "Fight"


class Combatant(models.Model):
    class Out(models.TextChoices):
        ESCAPED = "escaped"
        EJECTED = "ejected"

    fight = models.ForeignKey(Fight, on_delete=models.CASCADE, related_name="combatants")
    # Its id names the combatant in pages and forms.
    character = models.ForeignKey(Character, on_delete=models.PROTECT, related_name="combatants")
    foe = models.BooleanField(default=False)
    # Players know nothing of it. It has no place in the order, and nothing can be aimed at it.
    hidden = models.BooleanField(default=False)
    # Whether players see an NPC's or a monster's HP and statistics.
    scanned = models.BooleanField(default=False)
    out = models.CharField(max_length=10, choices=Out, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["fight", "character"], name="one_place_in_a_fight")
        ]

    def __str__(self) -> str:
        return self.character.name

    def as_fighter(self) -> Fighter:
        return Fighter(self.character, self.foe, self.scanned, self.fight.shows_odds)
