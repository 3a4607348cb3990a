"""A campaign and its members. `Campaign` fulfils `characters.models.campaign.Table`."""

import uuid
from collections.abc import Iterable
from dataclasses import fields
from functools import cached_property
from typing import Self

from django.conf import settings
from django.db import connection, models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.request import Ask
from characters.models import Character, Roll, Secrecy
from characters.models.campaign import Counters, OpenAsk, User
from characters.models.labels import labels_in
from characters.prepared import for_database, prepared
from rules.engine.errors import Refused
from rules.engine.names import LONGEST_NAME
from rules.engine.rulebook import Rulebook
from rules.engine.settings import Settings
from rules.engine.system import System
from rules.engine.systems import SYSTEMS
from rules.loader import frozen


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def present(self) -> Self:
        return self.filter(deleted_at=None)


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    rulebook = models.ForeignKey(
        "rules.Rulebook", on_delete=models.PROTECT, related_name="campaigns"
    )
    day = models.PositiveIntegerField(default=1)
    # The days that the latest uses of "Pass days" started from, oldest first.
    earlier_days = models.JSONField(default=list, editable=False)
    solo = models.BooleanField(default=False)
    sample = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    # Null while no link is open.
    invite_code = models.CharField(max_length=40, null=True, blank=True, unique=True)
    typed_dice = models.BooleanField(default=True)
    public_links = models.BooleanField(default=False)
    webhook_url = models.CharField(max_length=300, blank=True)
    # What the GM gave at the last level, to be offered at the next.
    stat_points = models.PositiveSmallIntegerField(null=True, blank=True)

    # One field for each of `Settings`.
    natural_100_fails = models.BooleanField(default=Settings.natural_100_fails)
    asked_rolls_grow = models.BooleanField(default=Settings.asked_rolls_grow)
    growth_needs_approval = models.BooleanField(default=Settings.growth_needs_approval)
    baseline = models.PositiveSmallIntegerField(default=Settings.baseline)
    critical_up_to = models.PositiveSmallIntegerField(default=Settings.critical_up_to)
    botch_from = models.PositiveSmallIntegerField(default=Settings.botch_from)

    objects = CampaignQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @cached_property
    def book(self) -> Rulebook:
        return frozen(self.rulebook)

    @cached_property
    def labels(self) -> dict[uuid.UUID, str]:
        return labels_in(self.pk)

    def label(self, character: Character) -> str:
        return self.labels.get(character.pk, character.name)

    @property
    def system(self) -> System:
        return SYSTEMS[self.rulebook.system]

    @property
    def rules_version(self) -> uuid.UUID:
        return self.rulebook.version

    @property
    def rule_settings(self) -> Settings:
        return Settings(**{field.name: getattr(self, field.name) for field in fields(Settings)})

    @property
    def public_rolls(self) -> bool:
        return self.public_links and self.deleted_at is None

    def lock(self) -> "Campaign":
        (fresh,) = _locked(self.pk)
        if fresh.rulebook_id == self.rulebook_id:
            fresh.rulebook = self.rulebook
        return fresh

    def membership_of(self, user: User) -> "Membership | None":
        if self.deleted_at:
            return None
        return next(iter(_place(self.pk, user.pk)), None)

    def notify(self, only: Iterable[int | None] | None = None) -> None:
        if only is None:
            self._notify_all("1")
            return
        told = models.Q(is_gm=True) | models.Q(user_id__in=list(only))
        raise_counters(self.memberships.filter(told))

    def notify_of_roll(self, player_id: int) -> None:
        self._notify_all("CASE WHEN user_id = %s THEN 1 ELSE 0 END", player_id)

    def _notify_all(self, beyond_feed: str, *values: int) -> None:
        # Raw, because every roll makes it and building it would cost more than running it.
        with connection.cursor() as cursor:
            cursor.execute(_NOTIFY % beyond_feed, [*values, for_database(self.pk, connection)])

    def open_asks(self, character: Character) -> list[OpenAsk]:
        return [ask.as_open() for ask in _open_asks(character.pk)]

    def rolled(self, roll: Roll, call: OpenAsk | None) -> None:
        self.publish(roll)
        if call and roll.follows_id is None:
            self.asks.get(uuid=call.id).answer(roll)

    def amended(self, gm: User, roll: Roll, *, revealed: bool) -> list[str]:
        ask = self.asks.filter(roll=roll).first()
        if ask and revealed and ask.depends_on_a_secret():
            raise Refused(
                "This roll would give another away. Reveal them together, or that one first."
            )
        warnings = ask.follow(gm, roll) if ask else []
        return warnings if revealed else []

    def publish(self, roll: Roll) -> None:
        if self.webhook_url and roll.secrecy == Secrecy.OPEN:
            self.posts.create(roll=roll)


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="memberships")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="memberships"
    )
    is_gm = models.BooleanField("GM", default=False)
    counter = models.BigIntegerField(default=0, editable=False)
    beyond_feed = models.BigIntegerField(default=0, editable=False)
    # The feed marks as new whatever came after this.
    seen_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership")]

    def __str__(self) -> str:
        return "GM" if self.is_gm else "Player"

    @property
    def counters(self) -> Counters:
        return Counters(self.counter, self.beyond_feed)


def raise_counters(members: models.QuerySet[Membership]) -> None:
    members.update(counter=models.F("counter") + 1, beyond_feed=models.F("beyond_feed") + 1)


_NOTIFY = """UPDATE campaigns_membership SET counter = counter + 1, beyond_feed = beyond_feed + %s
WHERE campaign_id = %%s"""


@prepared
def _locked(pk: uuid.UUID) -> models.QuerySet[Campaign]:
    # No join: PostgreSQL would lose the row if its rulebook changed during the wait.
    return Campaign.objects.select_for_update(no_key=True).filter(pk=pk).order_by()


@prepared
def _place(campaign_id: uuid.UUID, user_id: int) -> models.QuerySet[Membership]:
    return Membership.objects.filter(campaign_id=campaign_id, user_id=user_id)


@prepared
def _open_asks(character_id: uuid.UUID) -> models.QuerySet[Ask]:
    asks = Ask.objects.filter(character_id=character_id, state=Ask.State.OPEN)
    return asks.select_related("request")


LAST_DAY = 1_000_000
