"""The shipped books' reference, which anyone may read."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules.engine.settings import Settings
from rules.loader import played
from rules.models import Rulebook
from rules.reference import pages
from rules.reference.edition import Edition, for_players
from rules.reference.search import book_entries, ruling_entries


def shipped_edition(rulebook: Rulebook) -> Edition:
    book = played(rulebook)
    return Edition(
        book=for_players(book),
        settings=Settings(),
        url=reverse("rules_book", args=[book.system]),
        rulings_url=reverse("rulings"),
        skill_url=lambda key: reverse("rules_skill", args=[book.system, key]),
    )


def _all() -> list[Edition]:
    return [shipped_edition(rulebook) for rulebook in Rulebook.objects.shipped()]


def _open(system: str) -> Edition:
    return shipped_edition(get_object_or_404(Rulebook.objects.shipped(), system=system))


@login_not_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    editions = _all()
    groups = {edition.book.name: book_entries(edition) for edition in editions}
    found = pages.searched(request, groups | {"Rulings": ruling_entries(editions)})
    return render(request, "rules/reference/index.html", {"editions": editions, **found})


@login_not_required
@require_safe
def book(request: HttpRequest, system: str) -> HttpResponse:
    return render(request, "rules/reference/book.html", pages.book_page(request, _open(system)))


@login_not_required
@require_safe
def skill(request: HttpRequest, system: str, key: str) -> HttpResponse:
    return render(request, "rules/reference/skill.html", pages.skill_page(_open(system), key))


@login_not_required
@require_safe
def catalogue(request: HttpRequest, system: str) -> HttpResponse:
    context = pages.catalogue_page(request, _open(system))
    return render(request, "rules/reference/catalogue.html", context)


@login_not_required
@require_safe
def rulings(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/reference/rulings.html", pages.rulings_page(_all()))
