"""The admin site, which is open to whoever edits a rulebook and has no sign-in of its own."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast
from uuid import UUID

from django.contrib import admin
from django.contrib.admin import apps
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.http import urlencode

from rules.engine.names import alphabetical
from rules.engine.settings import Settings

if TYPE_CHECKING:
    from rules.models import Rulebook

View = TypeVar("View", bound=Callable[..., HttpResponse])


class Campaign(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def rule_settings(self) -> Settings: ...

    def get_absolute_url(self) -> str: ...


class Campaigns(Protocol):
    """All that the rule pages need to know about campaigns."""

    def edited_by(self, user: Any) -> "Iterable[Rulebook]":
        """The rulebooks that the user may edit at this moment."""

    def owner_of(self, book: "Rulebook") -> Campaign | None:
        """The campaign whose house rules these are."""

    def seat_at(self, request: HttpRequest, campaign: Any) -> object | None:
        """What the frame needs to lead around that campaign, if the user is a member of it."""

    def party_under(self, request: HttpRequest, book: "Rulebook") -> list[Any]:
        """The player characters who play by it, in the campaigns where the user is a GM."""

    def notify(self, books: Iterable[UUID]) -> None:
        """Tells the open pages of every campaign that plays by one of these rulebooks."""


class Site(admin.AdminSite):
    campaigns: Campaigns
    """Supplied by the campaigns app, which this one may not import."""

    index_title = "Admin"
    site_title = "Crystal Table"
    enable_nav_sidebar = False

    def rulebooks(self, request: HttpRequest) -> "list[Rulebook]":
        if "rulebooks" not in vars(request):
            found = self.campaigns.edited_by(request.user) if request.user.is_active else []
            vars(request)["rulebooks"] = sorted(
                found, key=lambda book: (not book.shipped, alphabetical(book.name))
            )
        books: list[Rulebook] = vars(request)["rulebooks"]
        return books

    def has_permission(self, request: HttpRequest) -> bool:
        return super().has_permission(request) or bool(self.rulebooks(request))

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            # A list's filters go from its address to the database, and PostgreSQL takes no NUL.
            if any("\0" in value for _, values in request.GET.lists() for value in values):
                raise BadRequest("The address holds a NUL character.")
            return view(request, *args, **kwargs)

        return super().admin_view(checked, cacheable)

    def once(self, request: HttpRequest, work: Callable[[], HttpResponse]) -> HttpResponse:
        """Runs `work` in a transaction, and keeps its answer for a repeat of the request."""
        raise NotImplementedError

    def get_urls(self) -> list[Any]:
        # That view redirects to any model's page by its id, and so would count off secret rolls.
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().index(request, {"rulebooks": self.rulebooks(request)})

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("password_change")

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied(
                "A GM opens the admin with “Edit our rules” in a campaign’s Rules."
            )
        after = request.GET.get("next") or reverse("admin:index")
        return redirect(f"{reverse('login')}?{urlencode({'next': after})}")


def locks_for_itself(view: View) -> View:
    """Marks a view whose posts run in no transaction, which on SQLite would hold every writer."""
    vars(view)["locks_for_itself"] = True
    return view


def announce(books: "Iterable[Rulebook]") -> None:
    """Only after the commit: a campaign's lock is never awaited while a rulebook's is held."""
    if ids := {book.pk for book in books}:
        transaction.on_commit(lambda: cast(Site, admin.site).campaigns.notify(ids))


class AdminConfig(apps.AdminConfig):
    default_site = "campaigns.site.admin_site.Site"
