"""What a GM calls for: a check from some characters, a contest, or groupwork."""

from collections.abc import Iterable
from uuid import uuid4

from django.conf import settings
from django.db import models

from characters.models import Character, Roll, Secrecy
from characters.models.campaign import OpenAsk
from characters.models.formats import DIFFICULTY, MODIFIER, STAKE
from characters.models.roll import LONGEST_REASON
from characters.models.skill_key import SkillKey
from characters.models.stored import StoresJson
from rules.engine.names import LONGEST_NAME
from rules.engine.rulebook import Reward, Task
from rules.engine.terms import Term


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
    # A contest's: what an actor's result puts on the other side's die.
    carry_over = models.IntegerField(default=0)
    # A contest's: whether it can end undecided. One that began under no such rule never does.
    stand_offs = models.BooleanField(default=False)
    # A contest's: whether each resister has a fate of its own, as in an ambush.
    pairwise = models.BooleanField(default=False)
    # The contest that was started to settle its stand-off.
    again = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # Whether its stand-off can be rolled again no more.
    final = models.BooleanField(default=False)
    # Unless it is open, only GMs and the players who take part know of it.
    secrecy = models.CharField(max_length=10, choices=Secrecy)
    open = models.BooleanField(default=True)
    cancelled = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    nudged_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-created_at"]
        indexes = [
            models.Index(fields=["campaign", "-created_at"], name="request_newest"),
            models.Index(
                fields=["campaign", "-created_at"],
                condition=models.Q(open=True),
                name="request_open",
            ),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def may_roll_again(self) -> bool:
        return not (self.open or self.cancelled or self.final)

    def with_repeats(self) -> list["Request"]:
        """It, and each contest that rolled the stand-off of the one before again."""
        return [self, *self.again.with_repeats()] if self.again else [self]


class Ask(StoresJson, models.Model):
    """One character's part in a request. It keeps the difficulty that it was made with."""

    READERS = ("difficulty", "given", "stakes")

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
    stakes_data = models.JSONField(default=list)
    # Its modifiers came from other rolls of the request.
    dependent = models.BooleanField(default=False)
    roll = models.OneToOneField(Roll, models.PROTECT, null=True, related_name="ask")

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["character", "state"], name="ask_by_character"),
            models.Index(SkillKey("skill"), "campaign", name="ask_by_key"),
        ]

    def __str__(self) -> str:
        return f"{self.name}: {self.skill_name}"

    @property
    def difficulty(self) -> Task | None:
        return None if self.difficulty_data is None else DIFFICULTY.load(self.difficulty_data)

    @property
    def given(self) -> tuple[Term, ...]:
        return tuple(MODIFIER.load_all(self.given_data))

    @property
    def stakes(self) -> tuple[Reward, ...]:
        return tuple(STAKE.load_all(self.stakes_data))

    def as_open(self) -> OpenAsk:
        return OpenAsk(
            id=self.uuid,
            who=self.name,
            skill=self.skill,
            name=self.skill_name,
            reason=self.request.reason,
            asker_id=self.request.asker_id,
            difficulty=self.difficulty,
            hidden=self.hidden,
            secrecy=self.secrecy,
            given=self.given,
            stakes=self.stakes,
            opposed=self.request.kind == Request.Kind.CONTEST
            and self.request.secrecy == Secrecy.OPEN,
        )

    def depends_on_a_secret(self) -> bool:
        """An actor who has been asked again will change it, and so counts too."""
        earlier = self.request.asks.filter(part__in=(self.Part.ACTS, self.Part.HELPS))
        rolled = models.Q(roll__isnull=False) & ~models.Q(roll__secrecy=Secrecy.OPEN)
        to_come = models.Q(part=self.Part.ACTS, state=self.State.OPEN)
        secret = earlier.filter(rolled | (to_come & ~models.Q(secrecy=Secrecy.OPEN)))
        return self.dependent and secret.exists()

    @property
    def is_main(self) -> bool:
        """Whether the rest of its request is pointless without it."""
        if self.part == self.Part.ACTS:
            return not anyone_acts(self.request.asks.exclude(pk=self.pk).select_related("roll"))
        return self.part == self.Part.LEADS

    def may_repeat(self, request: Request, asks: Iterable["Ask"]) -> bool:
        """`asks` are all of the request's."""
        if request.cancelled or not self.is_void:
            return False
        return self.part != self.Part.RESISTS or anyone_acts(asks)

    @property
    def is_void(self) -> bool:
        return self.roll is not None and self.roll.voided


def anyone_acts(asks: Iterable[Ask]) -> bool:
    """Whether a contest still has an actor, who has been neither skipped nor voided."""
    return any(
        ask.part == Ask.Part.ACTS and ask.state != Ask.State.EXCUSED and not ask.is_void
        for ask in asks
    )
