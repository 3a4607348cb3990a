"""A campaign and its members. It fulfils the protocol in `characters.models.campaign`."""

import uuid
from dataclasses import fields
from typing import Self, cast

from django.conf import settings
from django.db import models
from django.utils.functional import cached_property

from campaigns.models.fight import FIGHT_STATE, Combatant
from campaigns.models.request import Ask
from characters.models import Character
from characters.models.campaign import Fighter, OpenAsk
from characters.models.labels import labels_in
from characters.models.picture import picture_field
from rules.addresses import address
from rules.engine.names import LONGEST_NAME
from rules.engine.rulebook import Rulebook
from rules.engine.settings import Settings
from rules.engine.system import System
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Term
from rules.loader import played
from rules.queries import columns, rows

LAST_DAY = 1_000_000


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def present(self) -> Self:
        return self.filter(deleted_at=None)

    def run_by(self, user: int) -> Self:
        """Those that a user can change now, as a GM."""
        theirs = self.filter(memberships__user=user, memberships__is_gm=True)
        return theirs.present().filter(archived=False)


class Campaign(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=LONGEST_NAME)
    rulebook = models.ForeignKey(
        "rules.Rulebook", on_delete=models.PROTECT, related_name="campaigns"
    )
    cover = picture_field()
    day = models.PositiveIntegerField(default=1)
    # The days that the latest uses of "Pass days" started from, oldest first.
    earlier_days = models.JSONField(default=list, editable=False)
    # Whether one of its fights is running, so that no page or roll has to ask.
    fighting = models.BooleanField(default=False, editable=False)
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
        return address("campaign", self.pk)

    @property
    def cover_url(self) -> str:
        if self.cover_id is None or self.deleted_at:
            return ""
        return address("cover", self.pk, self.cover_id)

    @cached_property
    def book(self) -> Rulebook:
        return played(self.rulebook)

    @cached_property
    def labels(self) -> dict[uuid.UUID, str]:
        return labels_in(self.pk)

    def label(self, character: Character) -> str:
        return self.labels.get(character.pk, character.name)

    @property
    def system(self) -> System:
        return SYSTEMS[self.rulebook.system]

    @property
    def groupwork_bonuses(self) -> list[Term]:
        """Of two with one amount, only the first."""
        found: dict[int, Term] = {}
        for term in self.system.groupwork_bonuses(self.book):
            found.setdefault(term.amount, term)
        return list(found.values())

    @property
    def rules_version(self) -> uuid.UUID:
        return self.rulebook.version

    @property
    def rule_settings(self) -> Settings:
        return Settings(**{field.name: getattr(self, field.name) for field in fields(Settings)})

    @property
    def public_rolls(self) -> bool:
        return self.public_links and self.deleted_at is None

    def fails_to_post(self) -> bool:
        failing = ~models.Q(refusal="") | models.Q(campaign__outbox__trouble__gt="")
        return bool(self.webhook_url) and self.deliveries.filter(failing).exists()

    def lock(self) -> Self:
        (fresh,) = _locked(self.pk)
        if fresh.rulebook_id == self.rulebook_id:
            fresh.rulebook = self.rulebook
        return cast(Self, fresh)

    @cached_property
    def roles(self) -> dict[int, bool]:
        return dict(_roles(self.pk))

    @property
    def timer_minutes(self) -> int:
        return self.system.turn_order.timer_minutes(self.book)

    def fighters(self) -> list[Fighter]:
        found = _fighters(self) if self.fighting else []
        return [each.as_fighter() for each in found if not each.how_out]

    def is_fighting(self, character: Character) -> bool:
        if not (self.fighting and character.pk in self._ids_in_sight):
            return False
        return not Combatant(character=character).how_out

    @cached_property
    def _ids_in_sight(self) -> frozenset[uuid.UUID]:
        return frozenset(_fighters_ids(self))

    def open_asks(self, character_id: uuid.UUID) -> list[OpenAsk]:
        return [ask.as_open() for ask in _open_asks(character_id) if not ask.unreadable]


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="memberships")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="memberships"
    )
    is_gm = models.BooleanField("GM", default=False)
    # The key of the newest event that they have read in the timeline.
    read_to = models.BigIntegerField(default=0, editable=False)
    discord_id = models.CharField("Discord ID", max_length=20, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership")]

    def __str__(self) -> str:
        return "GM" if self.is_gm else "Player"


@rows()
def _locked(pk: uuid.UUID) -> models.QuerySet[Campaign]:
    # No join: PostgreSQL would lose the row if its rulebook changed during the wait.
    return Campaign.objects.select_for_update(no_key=True).filter(pk=pk).order_by()


@columns("user", "is_gm")
def _roles(campaign: uuid.UUID) -> models.QuerySet[Membership]:
    return Membership.objects.filter(campaign=campaign)


def _in_sight(campaign: Campaign) -> models.QuerySet[Combatant]:
    running = Combatant.objects.filter(fight__campaign=campaign.pk, fight__running=True)
    return running.filter(hidden=False, out="")


_fighters = rows("character", "fight", without=FIGHT_STATE)(_in_sight)
_fighters_ids = columns("character")(_in_sight)


@rows("request")
def _open_asks(character: uuid.UUID) -> models.QuerySet[Ask]:
    return Ask.objects.filter(character=character, state=Ask.State.OPEN)
