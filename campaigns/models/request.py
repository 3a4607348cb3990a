"""What a GM calls for: a check from some characters, a contest, or groupwork."""

from collections.abc import Iterable
from dataclasses import asdict
from uuid import uuid4

from django.conf import settings
from django.db import models

from characters.models import Character, Roll, Secrecy
from characters.models.campaign import OpenAsk, User
from characters.models.roll import LONGEST_REASON
from characters.rolls.amendments import replace_modifiers
from characters.rolls.services import RollOptions, roll_for_stranger, roll_locked
from rules.engine.checks import Attempt
from rules.engine.contests import carry_over
from rules.engine.errors import Refused
from rules.engine.names import LONGEST_NAME
from rules.engine.rulebook import Task
from rules.engine.terms import Term

FINISHED_TOGETHER = models.Q(open=False, cancelled=False) & ~models.Q(kind="check")
"""Contests and groupwork that ran their course."""


class Request(models.Model):
    class Kind(models.TextChoices):
        CHECK = "check"
        CONTEST = "contest"
        GROUPWORK = "groupwork"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    campaign = models.ForeignKey("Campaign", on_delete=models.CASCADE, related_name="requests")
    asker = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    title = models.TextField()
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    # A contest's: what the actor's result puts on the other side's die.
    carry_over = models.IntegerField(default=0)
    # Unless it is open, only GMs and the players who take part know of it.
    secrecy = models.CharField(max_length=10, choices=Secrecy)
    open = models.BooleanField(default=True)
    cancelled = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]
        indexes = [
            models.Index(fields=["campaign", "open", "-created_at"], name="request_list"),
            models.Index(
                fields=["campaign", "-created_at"],
                condition=FINISHED_TOGETHER,
                name="request_finished",
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def notify(self, asks: "Iterable[Ask] | None" = None) -> None:
        """Of a secret request, only the players of `asks` hear; by default all who know of it."""
        told = self.asks.filter(state__in=Ask.TOLD)
        if asks is not None:
            told = self.asks.filter(pk__in=[ask.pk for ask in asks])
        players = told.values_list("character__owner_id", flat=True)
        self.campaign.notify(None if self.secrecy == Secrecy.OPEN else players)

    def cancel(self) -> None:
        """Rolls already made stand."""
        if Request.objects.filter(pk=self.pk, open=True).update(open=False, cancelled=True):
            self.notify(self.asks.filter(state=Ask.State.OPEN))
            self.asks.filter(state__in=Ask.UNSETTLED).update(state=Ask.State.EXCUSED)

    def make_open(self) -> None:
        """Shows everyone the request itself: who took part, and who won."""
        self.secrecy = Secrecy.OPEN
        self.save(update_fields=["secrecy"])
        self.asks.update(secrecy=Secrecy.OPEN, hidden=False)
        self.notify()

    def proceed(self) -> None:
        """Rolls for each NPC whose turn has come, and closes the request once nobody is left."""
        npcs = models.Q(character=None) | models.Q(character__npc=True)
        while ask := self.asks.filter(npcs, state=Ask.State.OPEN).first():
            ask.roll_for_npc()
        if not self.asks.filter(state__in=Ask.UNSETTLED).exists():
            self.open = False
            self.save(update_fields=["open"])


class Ask(models.Model):
    """One character's part in a request. It keeps the difficulty that it was made with."""

    class Part(models.TextChoices):
        ALONE = "alone"
        ACTS = "acts"
        RESISTS = "resists"
        LEADS = "leads"
        HELPS = "helps"

    class State(models.TextChoices):
        WAITING = "waiting", "Waits for an earlier roll"
        OPEN = "open", "Yet to roll"
        ANSWERED = "answered"
        EXCUSED = "excused", "Does not roll"

    UNSETTLED = (State.WAITING, State.OPEN)
    TOLD = (State.OPEN, State.ANSWERED)
    """The states in which a player knows of their part in a secret request."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    request = models.ForeignKey(Request, on_delete=models.CASCADE, related_name="asks")
    campaign = models.ForeignKey("Campaign", on_delete=models.CASCADE, related_name="asks")
    # Without a character, an opponent who is only this name and rating.
    character = models.ForeignKey(
        Character, models.PROTECT, null=True, related_name="asks", db_index=False
    )
    name = models.CharField(max_length=LONGEST_NAME)
    rating = models.IntegerField(null=True)
    part = models.CharField(max_length=10, choices=Part, default=Part.ALONE)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    skill = models.TextField()
    skill_name = models.TextField()
    difficulty_data = models.JSONField(null=True)
    hidden = models.BooleanField(default=False)
    secrecy = models.CharField(max_length=10, choices=Secrecy)
    given_data = models.JSONField(default=list)
    # Its modifiers came from other rolls of the request.
    dependent = models.BooleanField(default=False)
    roll = models.OneToOneField(Roll, models.PROTECT, null=True, related_name="ask")

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["character", "state"], name="ask_by_character")]

    def __str__(self) -> str:
        return f"{self.name}: {self.skill_name}"

    @property
    def difficulty(self) -> Task | None:
        return Task(**self.difficulty_data) if self.difficulty_data else None

    def as_open(self) -> OpenAsk:
        return OpenAsk(
            id=self.uuid,
            skill=self.skill,
            name=self.skill_name,
            reason=self.request.reason,
            asker_id=self.request.asker_id,
            difficulty=self.difficulty,
            hidden=self.hidden,
            secrecy=self.secrecy,
            given=tuple(Term(**term) for term in self.given_data),
        )

    def depends_on_a_secret(self) -> bool:
        earlier = self.request.asks.filter(part__in=(self.Part.ACTS, self.Part.HELPS))
        secret = earlier.exclude(roll=None).exclude(roll__secrecy=Secrecy.OPEN)
        return self.dependent and secret.exists()

    @property
    def is_main(self) -> bool:
        """Whether the rest of its request is pointless without it."""
        return self.part in (self.Part.ACTS, self.Part.LEADS)

    def may_repeat(self, request: Request, first: "Ask") -> bool:
        """`first` is the request's first ask. A contest stands or falls with its actor's roll."""
        called_off = request.cancelled or (first.part == self.Part.ACTS and first.is_void)
        return self.is_void and not called_off

    @property
    def is_void(self) -> bool:
        return self.roll is not None and self.roll.voided

    def open_with(self, *given: Term, dependent: bool) -> None:
        """Lets a waiting character roll. A modifier from a secret roll makes theirs blind."""
        self.state, self.dependent = self.State.OPEN, dependent
        self.given_data = [asdict(term) for term in given]
        if self.depends_on_a_secret():
            self.hidden = True
            self.secrecy = max(self.secrecy, Secrecy.BLIND, key=Secrecy.values.index)
        self.save()

    def _carried(self, roll: Roll) -> list[Term]:
        amount = self.request.carry_over
        return [carry_over(amount, self.skill_name, roll.verdict.outcome)] if amount else []

    def answer(self, roll: Roll) -> None:
        self.roll, self.state = roll, self.State.ANSWERED
        self.save(update_fields=["roll", "state"])
        request, carried = self.request, self._carried(roll)
        request.campaign = self.campaign
        acts = self.part == self.Part.ACTS
        waiting = list(request.asks.filter(state=self.State.WAITING)) if acts else []
        for ask in waiting:
            ask.open_with(*carried, dependent=bool(carried))
        request.proceed()
        request.notify([self, *waiting])

    def follow(self, gm: User, roll: Roll) -> list[str]:
        """Keeps the request in step with its amended roll. Returns what the GM should weigh."""
        request = self.request
        if self.part == self.Part.ACTS and roll.voided:
            request.cancel()
        elif self.part == self.Part.ACTS and (carried := self._carried(roll)):
            given = [asdict(term) for term in carried]
            for ask in request.asks.filter(dependent=True).exclude(given_data=given):
                if ask.roll and not ask.roll.voided:
                    replace_modifiers(gm, ask.roll, ask.as_open().given, carried)
                ask.given_data = given
                ask.save(update_fields=["given_data"])
        if request.secrecy != Secrecy.OPEN:
            # Someone who never rolled is still a secret, which only "Reveal all" gives up.
            if not request.asks.exclude(roll__secrecy=Secrecy.OPEN).exists():
                request.make_open()
        elif request.kind == Request.Kind.CONTEST:
            # An NPC's margin is hidden, but the winner that it decides is not.
            request.notify()
        others = request.asks.filter(state__in=self.UNSETTLED, hidden=True, dependent=False)
        if self.hidden and not roll.hidden and roll.secrecy == Secrecy.OPEN and self.difficulty:
            return [f"{ask.name} has yet to roll, and will learn the difficulty." for ask in others]
        return []

    def roll_for_npc(self) -> None:
        campaign, gm = self.request.campaign, self.request.asker
        if self.character_id is None:
            roll_for_stranger(gm, campaign, self.name, self.rating or 0, self.as_open())
            return
        character = campaign.characters.get(pk=self.character_id)
        how = RollOptions(actor=gm, is_gm=True, ask=self.uuid)
        try:
            roll_locked(character, Attempt(skill=self.skill), how)
        except Refused:
            if self.part == self.Part.ACTS:
                raise
            # An NPC that can no longer roll must not undo the player's roll that it follows.
            self.state = self.State.EXCUSED
            self.save(update_fields=["state"])
