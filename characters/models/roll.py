"""A roll, kept with everything needed to show it or judge it again."""

from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils.functional import cached_property
from pydantic import TypeAdapter

from characters.models.character import Character
from characters.models.formats import AMENDMENT, CHECK, VERDICT, Amendment
from characters.models.skill_key import SkillKey
from characters.models.stored import StoresJson, reading
from rules.addresses import address
from rules.engine.checks import Check, Verdict
from rules.engine.effects import Effect
from rules.engine.names import LONGEST_NAME

LONGEST_REASON = 300

_FACES = TypeAdapter(tuple[int, ...])


class Secrecy(models.TextChoices):
    OPEN = "open", "Everyone"
    PRIVATE = "private", "Private"
    BLIND = "blind", "Blind"
    UNSEEN = "unseen", "Unseen"

    @property
    def explanation(self) -> str:
        """For wherever the choice is made."""
        return {
            "open": "The whole table sees the roll.",
            "private": "Only the roller and GMs see it.",
            "blind": "Only GMs see the result. The roller knows that it was rolled.",
            "unseen": "Only GMs see it. Nobody else is told.",
        }[self.value]


class GrowthState(models.TextChoices):
    GIVEN = "given", "Given"
    PENDING = "pending", "Waits for the GM"
    DISMISSED = "dismissed", "Dismissed by the GM"
    ASKED = "asked", "Taken back: the GM asked for this roll"


def _user(**options: Any) -> models.ForeignKey:
    return models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False, **options
    )


class Roll(StoresJson, models.Model):
    READERS = ("prepared", "verdict", "faces", "amended")

    # The primary key is the feed's order. Its gaps would betray secret rolls, so it is never shown.
    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    campaign = models.ForeignKey(
        "campaigns.Campaign", on_delete=models.PROTECT, related_name="rolls", db_index=False
    )
    # None for the dice box, and for an opponent who is only a name and a number.
    character = models.ForeignKey(
        Character, on_delete=models.PROTECT, related_name="rolls", null=True, db_index=False
    )
    name = models.CharField(max_length=LONGEST_NAME)
    # Whose roll it is, who cast the die, and who called for it.
    player = _user()
    roller = _user()
    asker = _user(null=True)
    created_at = models.DateTimeField(auto_now_add=True)
    day = models.PositiveIntegerField()

    skill = models.TextField(blank=True)
    use = models.TextField(blank=True)
    answers = models.JSONField(default=dict)
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    try_key = models.TextField(blank=True)
    check_data = models.JSONField()
    dice = models.JSONField()
    typed = models.BooleanField(default=False)
    verdict_data = models.JSONField()
    follows = models.OneToOneField("self", models.PROTECT, null=True, related_name="second")

    secrecy = models.CharField(max_length=10, choices=Secrecy, default=Secrecy.OPEN)
    # Players get the die and the outcome, but not what it was rolled against.
    hidden = models.BooleanField(default=False)
    belief = models.CharField(max_length=LONGEST_REASON, blank=True)
    # The effects that depend on the die are not on any sheet yet.
    held = models.BooleanField(default=False)
    growth_state = models.CharField(max_length=10, choices=GrowthState, default=GrowthState.GIVEN)
    voided = models.BooleanField(default=False)
    amendments = models.JSONField(default=list)

    # Copies of what the verdict and the flags imply, for the GM's lists.
    growth = models.PositiveSmallIntegerField(default=0)
    waiting = models.BooleanField(default=False)
    owed = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["campaign", "-id"], name="roll_feed"),
            models.Index(fields=["character", "-id"], name="roll_by_character"),
            models.Index(fields=["campaign", "day", "-id"], name="roll_by_day"),
            # Led by the campaign, SQLite would take it in place of the partial ones.
            models.Index(SkillKey("skill"), "campaign", models.F("id").desc(), name="roll_by_key"),
            models.Index(
                fields=["campaign", "day"], condition=~models.Q(try_key=""), name="roll_tries"
            ),
            models.Index(
                fields=["campaign", "-id"], condition=models.Q(waiting=True), name="roll_waiting"
            ),
            models.Index(
                fields=["campaign", "-id"], condition=models.Q(owed=True), name="roll_owed"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name}: {self.unreadable or self.prepared.title}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.unreadable:
            raise self.unreadable
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return address("roll", self.uuid)

    @cached_property
    def prepared(self) -> Check:
        return CHECK.load(self.check_data)

    @cached_property
    def verdict(self) -> Verdict:
        return VERDICT.load(self.verdict_data)

    @property
    def faces(self) -> tuple[int, ...]:
        with reading("roll"):
            return _FACES.validate_python(self.dice)

    @property
    def amended(self) -> list[Amendment]:
        return AMENDMENT.load_all(self.amendments)

    # A feed's query fills these two in, to spare fetching whole users.
    @cached_property
    def roller_name(self) -> str:
        return str(self.roller.username)

    @cached_property
    def asker_name(self) -> str | None:
        return str(self.asker.username) if self.asker else None

    def record(self, check: Check, verdict: Verdict) -> None:
        self.prepared, self.verdict = check, verdict
        self.check_data = CHECK.dump(check, over=self.check_data)
        self.verdict_data = VERDICT.dump(verdict, over=self.verdict_data)
        self.growth, self.owed = verdict.growth, any(each.owed for each in verdict.effects)

    @property
    def standing(self) -> list[tuple[str, Effect]]:
        """The effects that should be on sheets now, each after the id of whose it is."""
        if self.voided or self.character_id is None:
            return []
        grown = self.growth_state == GrowthState.GIVEN
        verdict = (each for each in self.verdict.effects if each.applied or not self.held)
        effects = (*self.prepared.upfront, *(each for each in verdict if grown or not each.growth))
        return [(each.target or str(self.character_id), each) for each in effects]

    @property
    def is_npcs(self) -> bool:
        return self.character is None or self.character.npc

    @property
    def hides_an_npc(self) -> bool:
        """Whether any numbers that it hides are an NPC's, rather than a request's difficulty."""
        return self.is_npcs or self.prepared.veiled or self.prepared.action is not None

    @property
    def has_held_effects(self) -> bool:
        effects = (effect for effect in self.verdict.effects if not effect.applied)
        waiting = any(e.changes or e.reveals or e.betrays for e in effects)
        return self.held and not self.voided and waiting

    @property
    def has_pending_growth(self) -> bool:
        return bool(self.growth) and self.growth_state == GrowthState.PENDING and not self.voided
