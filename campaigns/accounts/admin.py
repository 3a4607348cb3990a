"""Accounts in the admin."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from campaigns.accounts.models import User
from rules.admin.lists import NamesAdmin
from rules.admin.merging import MergingAdmin

# What anyone may edit follows from being a site admin or a GM, so groups would grant nothing.
admin.site.unregister(Group)

LAST_ADMIN = "The site would have no admin left. Make someone else an admin first."


def _admins() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


def _lock_admins() -> None:
    """So that two admins cannot remove each other at the same moment."""
    list(_admins().select_for_update(no_key=True).order_by("pk"))


def _are_all_the_admins(users: Iterable[User]) -> bool:
    return set(_admins()) <= set(users)


class UserForm(UserChangeForm):
    def clean(self) -> None:
        super().clean()
        for name in ("is_active", "is_superuser"):
            if not self.cleaned_data.get(name) and _are_all_the_admins([self.instance]):
                self.add_error(name, LAST_ADMIN)


@admin.register(User)
class UserAdmin(MergingAdmin, NamesAdmin, auth.UserAdmin):
    form = UserForm
    fieldsets = [
        (None, {"fields": ["username", "password", "forgotten", "is_active"]}),
        ("Permissions", {"fields": ["is_superuser"]}),
        ("Dates", {"fields": ["last_login", "date_joined"]}),
    ]
    readonly_fields = ["forgotten", "last_login", "date_joined"]
    list_display = ["username", "is_active", "is_superuser", "last_login"]
    list_filter = ["is_superuser", "is_active"]
    search_fields = ["username"]
    ordering = ["username"]

    def lock(self, request: HttpRequest, object_id: str | None) -> None:
        _lock_admins()
        super().lock(request, object_id)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        last = obj is not None and _are_all_the_admins([obj])
        return not last and super().has_delete_permission(request, obj)

    @transaction.atomic
    def response_action(self, request: HttpRequest, queryset: QuerySet) -> HttpResponse | None:
        """In a transaction, so that a bulk deletion holds the lock that its check took."""
        return super().response_action(request, queryset)

    @transaction.atomic
    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Names only the accounts. Django would list their NPCs, notes and secret rolls."""
        _lock_admins()
        obstacles = [LAST_ADMIN] if _are_all_the_admins(objs) else []
        for user in objs:
            *_, protected = super().get_deleted_objects([user], request)
            if protected:
                obstacles.append(f"{user}’s part in a campaign. Untick Active to shut them out.")
        return [str(user) for user in objs], {"users": len(objs)}, set(), obstacles

    @admin.display(description="Forgotten password")
    def forgotten(self, user: User) -> str:
        url = reverse("site_care", query={"username": user.username})
        return format_html('<a href="{}">Make a reset link</a>', url)
