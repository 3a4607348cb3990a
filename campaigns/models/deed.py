"""What ties rolls to a fight: those made in it, those offered, and the contest before it."""

from typing import Self
from uuid import UUID, uuid4

from django.db import models

from campaigns.models.fight import Combatant, Fight
from campaigns.models.request import Request
from characters.models import Entry, Roll


class Deed(models.Model):
    """A roll that a combatant made in its fight."""

    roll = models.OneToOneField(Roll, models.CASCADE, related_name="deed")
    combatant = models.ForeignKey(Combatant, models.CASCADE, related_name="deeds")
    # The fight's step, if it used that turn. None if it was free, or made out of turn.
    step = models.PositiveIntegerField(null=True)
    # Whether it has forced a command, which takes that turn and its cost in its place.
    forces = models.BooleanField(default=False)
    # The Speed Points that it costs, and those that have been taken for it.
    cost = models.PositiveSmallIntegerField(default=0)
    paid = models.PositiveSmallIntegerField(default=0)
    # The foes whose numbers it has shown to the players.
    revealed = models.ManyToManyField(Combatant, related_name="revealed_by")

    def __str__(self) -> str:
        return str(self.roll)


class Offers(models.QuerySet["FightOffer"]):
    def made_in(self, campaign: UUID | models.OuterRef) -> Self:
        return self.filter(combatant__fight__campaign=campaign)

    def made_to(self, player: int | models.OuterRef | None) -> Self:
        return self.filter(combatant__character__owner=player, combatant__character__npc=False)

    def waiting(self) -> Self:
        """Until the end of the round after their own, which leaves time to answer by post."""
        return self.filter(
            lapsed=False,
            answer=None,
            tick__reversal=None,
            combatant__fight__running=True,
            combatant__fight__round__lte=models.F("round") + 1,
        )


class FightOffer(models.Model):
    """A use of a skill that a blow or a status lets a combatant try, out of turn."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    combatant = models.ForeignKey(Combatant, models.CASCADE, related_name="offers")
    skill = models.TextField()
    use = models.TextField()
    # What happened, in words that everyone may read.
    about = models.TextField()
    # Whom it happened to, and by which roll or by which entry of a status's tick.
    victim = models.ForeignKey(Combatant, models.CASCADE, related_name="+")
    blow = models.ForeignKey(Roll, models.CASCADE, null=True, related_name="offers")
    tick = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="offers")
    round = models.PositiveIntegerField()
    lapsed = models.BooleanField(default=False)
    # The check that took it up, and the action that followed that.
    answer = models.ForeignKey(Roll, models.SET_NULL, null=True, related_name="+")
    strike = models.ForeignKey(Roll, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Offers.as_manager()

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.about


class Ambush(models.Model):
    """The contest that decides whether one side surprises the other."""

    fight = models.OneToOneField(Fight, models.CASCADE, related_name="ambush")
    request = models.ForeignKey(Request, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.request)
