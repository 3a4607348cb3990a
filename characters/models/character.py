"""A character: who plays it, where, and its sheet."""

import uuid
from typing import Self

from django.conf import settings
from django.db import models
from django.utils.functional import cached_property

from characters.models.formats import SHEET
from characters.models.picture import picture_field
from characters.models.stored import StoresJson
from rules.addresses import address
from rules.engine.gadgets import with_gadgets
from rules.engine.levels.experience import Experience, experience
from rules.engine.limits import beyond
from rules.engine.names import LONGEST_NAME
from rules.engine.sheet import Sheet
from rules.engine.statuses import ShownStatus, shown
from rules.engine.system import System
from rules.engine.systems import SYSTEMS


class CharacterQuerySet(models.QuerySet["Character"]):
    def present(self) -> Self:
        return self.filter(deleted_at=None)

    def party(self) -> Self:
        return self.present().filter(npc=False, benched=False)


class Played(models.Manager["Character"]):
    def get_queryset(self) -> models.QuerySet["Character"]:
        return super().get_queryset().filter(stash=False, monster=False)


CharacterManager = Played.from_queryset(CharacterQuerySet)


class Character(StoresJson, models.Model):
    READERS = ("sheet",)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(
        "campaigns.Campaign", on_delete=models.PROTECT, related_name="characters"
    )
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="characters"
    )
    name = models.CharField(max_length=LONGEST_NAME)
    portrait = picture_field()
    # Written only by the ledger service.
    data = models.JSONField(default=dict)
    draft = models.BooleanField(default=True)
    # By a broken limit's key, how far past it a GM has let the build go.
    allowances = models.JSONField(default=dict)
    # The favourites at the top of the sheet, each as [reference, use]. A plain check's use is "",
    # and so is an action's reference.
    pins = models.JSONField(default=list)
    npc = models.BooleanField(default=False)
    benched = models.BooleanField(default=False)
    # The party's stash and purse: a sheet with a ledger, which even its owner cannot play.
    stash = models.BooleanField(default=False)
    # An NPC that is only in one fight, and has no build, page or place in any list.
    monster = models.BooleanField(default=False)
    # The id of the character that this one is a copy of, if it was moved here.
    moved_from = models.UUIDField(null=True, editable=False, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = CharacterManager()
    # Whatever has a sheet and a ledger: the characters, and the stashes and monsters too.
    holders = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(stash=True), name="one_stash"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("sheet", self.pk)

    @property
    def portrait_url(self) -> str:
        if self.portrait_id is None or self.deleted_at:
            return ""
        return address("portrait", self.pk, self.portrait_id)

    @property
    def public_name(self) -> str:
        """An NPC's label would tell players of other NPCs."""
        return self.name if self.npc else self.campaign.label(self)

    @property
    def system(self) -> System:
        return SYSTEMS[self.campaign.book.system]

    @cached_property
    def sheet(self) -> Sheet:
        return self._today(SHEET.load(self.data))

    def _today(self, sheet: Sheet) -> Sheet:
        return with_gadgets(sheet, str(self.pk), lambda: self.campaign.day)

    def record(self, sheet: Sheet) -> None:
        self.sheet, self.data = self._today(sheet), SHEET.dump(sheet, over=self.data)
        vars(self).pop("experience", None)

    @cached_property
    def experience(self) -> Experience:
        return experience(self.campaign.book, self.sheet)

    @property
    def ready_to_level(self) -> bool:
        return not (self.npc or self.unreadable) and self.experience.ready

    @property
    def statuses(self) -> list[ShownStatus]:
        return [] if self.unreadable else shown(self.campaign.book, self.sheet)

    @property
    def problems(self) -> list[str]:
        """The broken limits that no GM has allowed."""
        if self.unreadable:
            return [str(self.unreadable)]
        found = self.system.broken_limits(self.campaign.book, self.sheet)
        return [problem.text for problem in beyond(found, self.allowances)]

    @property
    def allowed_problems(self) -> set[str]:
        return set(self.system.problems(self.campaign.book, self.sheet)) - set(self.problems)
