"""A campaign's reference, for its members: its own rulebook, under its own settings."""

from dataclasses import replace
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import CampaignSeat, characters_at, open_campaign
from rules.addresses import address
from rules.engine.names import key_of
from rules.engine.settings import Settings
from rules.loader import frozen
from rules.models import Rulebook
from rules.reference import pages
from rules.reference.differences import Detail, Difference, differences
from rules.reference.edition import Edition, for_players
from rules.reference.rulings import SETTING_LABELS, setting_text


def _open(request: HttpRequest, pk: UUID) -> tuple[CampaignSeat, Edition]:
    seat = open_campaign(request, pk)
    return seat, Edition(
        book=seat.campaign.book if seat.is_gm else for_players(seat.campaign.book),
        settings=seat.campaign.rule_settings,
        url=address("campaign_rules", pk),
        rulings_url=address("campaign_rulings", pk),
        skill_url=lambda key: address("campaign_rules_skill", pk, key),
        owned=lambda: _owned(seat),
    )


def _owned(seat: CampaignSeat) -> set[str]:
    book, system = seat.campaign.book, seat.campaign.system
    sheets = (each.sheet for each in characters_at(seat) if not each.unreadable)
    return {key_of(ref) for sheet in sheets for ref in system.owned(book, sheet)}


def _differences(seat: CampaignSeat, edition: Edition) -> list[Difference]:
    usual, ours = Settings(), edition.settings
    starred = tuple(
        Detail(SETTING_LABELS[name], setting_text(usual, name), setting_text(ours, name))
        for name in edition.system.setting_names
        if getattr(ours, name) != getattr(usual, name)
    )
    found = [Difference("Campaign", "★ Settings", "Changed", starred)] if starred else []
    if seat.campaign.rulebook.shipped:
        return found
    shipped = Rulebook.objects.shipped().get(system=edition.book.system)
    books = [frozen(shipped), frozen(seat.campaign.rulebook)]
    theirs, written = books if seat.is_gm else map(for_players, books)
    return found + differences(theirs, replace(edition, book=written))


def _page(
    request: HttpRequest, seat: CampaignSeat, name: str, context: pages.Context
) -> HttpResponse:
    return render(request, f"rules/reference/{name}.html", context | {"seat": seat})


@require_safe
def book(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat, edition = _open(request, pk)
    found = _differences(seat, edition)
    marks = {"differences": found, "house_ruled": {one.skill for one in found}}
    return _page(request, seat, "book", pages.book_page(request, edition) | marks)


@require_safe
def skill(request: HttpRequest, pk: UUID, key: str) -> HttpResponse:
    seat, edition = _open(request, pk)
    context = pages.skill_page(edition, key)
    own = [one for one in _differences(seat, edition) if one.skill == key]
    return _page(request, seat, "skill", context | {"differences": own})


@require_safe
def catalogue(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat, edition = _open(request, pk)
    return _page(request, seat, "catalogue", pages.catalogue_page(request, edition))


@require_safe
def rulings(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat, edition = _open(request, pk)
    context = pages.rulings_page([edition])
    return _page(request, seat, "rulings", context | {"edition": edition})


@require_safe
def changes(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat, edition = _open(request, pk)
    context = {"edition": edition, "differences": _differences(seat, edition)}
    return _page(request, seat, "changes", context)
