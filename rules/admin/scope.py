"""Which rulebooks a request may touch. Every other is answered with 404."""

from typing import Any, cast

from django.contrib import admin
from django.db import models
from django.http import Http404, HttpRequest

from rules.admin.menu import menu
from rules.admin.systems import has_rows
from rules.engine.settings import Settings
from rules.models import Rulebook
from rules.site import Site

site = cast(Site, admin.site)


def rulebooks_with(request: HttpRequest, model: type[models.Model]) -> list[Rulebook]:
    """The user's rulebooks whose system has rows of this kind."""
    books = site.rulebooks(request)
    return [book for book in books if model is Rulebook or has_rows(book.system, model)]


def open_rulebook(request: HttpRequest, pk: object) -> Rulebook:
    for book in site.rulebooks(request):
        if str(book.pk) == str(pk):
            return book
    raise Http404("There is no such rulebook.")


def rulebook_of(request: HttpRequest, obj: Any) -> Rulebook:
    """The rulebook of the object on the page; on an add page, the one that its address names."""
    if isinstance(obj, Rulebook):
        return obj
    if obj is not None and obj.parent_id:
        book: Rulebook = obj.book
        return book
    return open_rulebook(request, request.GET.get("rulebook"))


def settings_of(book: Rulebook) -> Settings:
    campaign = site.campaigns.owner_of(book)
    return campaign.rule_settings if campaign else Settings()


def page_context(request: HttpRequest, book: Rulebook, **more: Any) -> dict[str, Any]:
    campaign = site.campaigns.owner_of(book)
    return {
        **site.each_context(request),
        "book": book,
        "campaign": campaign,
        "seat": campaign and site.campaigns.seat_at(request, campaign),
        "menu": menu(book, request.path),
        **more,
    }
