"""Answers the rule pages' questions about campaigns. Fulfils `rules.site.Campaigns`."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db import transaction
from django.http import Http404, HttpRequest

from campaigns.access import CampaignSeat, open_campaign
from campaigns.models import Campaign
from characters.ledger.batches import batched
from characters.ledger.events import EVERYONE, Kind, record
from characters.models import Character
from rules.models import Rulebook


class CampaignRulebooks:
    def edited_by(self, user: Any) -> Iterable[Rulebook]:
        """Read from the memberships each time, so that no right outlives the role that gave it."""
        if user.is_superuser:
            return Rulebook.objects.all()
        run = Campaign.objects.run_by(user.pk)
        return Rulebook.objects.filter(shipped=False, campaigns__in=run)

    def owner_of(self, book: Rulebook) -> Campaign | None:
        return None if book.shipped else book.campaigns.first()

    def seat_at(self, request: HttpRequest, campaign: Campaign) -> CampaignSeat | None:
        try:
            return open_campaign(request, campaign.pk)
        except Http404:
            return None

    def party_under(self, request: HttpRequest, book: Rulebook) -> list[Character]:
        run = Campaign.objects.present().filter(
            rulebook=book, memberships__user=request.user.pk, memberships__is_gm=True
        )
        party = Character.objects.party().filter(campaign__in=run).select_related("campaign")
        return [character for character in party if not character.unreadable]

    @transaction.atomic
    def notify(self, books: Iterable[UUID]) -> None:
        playing = Campaign.objects.filter(rulebook__in=list(books))
        with batched():
            for campaign in playing.select_for_update(no_key=True).order_by("pk"):
                record(None, campaign, Kind.RULES, EVERYONE)
