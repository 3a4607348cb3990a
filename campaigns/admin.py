"""Campaigns in the admin: what a site admin needs to keep house, and none of a table's secrets."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count
from django.http import HttpRequest
from django.utils.html import format_html_join

from campaigns.accounts.models import User
from campaigns.house_rules.editors import CampaignRulebooks
from campaigns.members import services as members
from campaigns.models import Campaign
from campaigns.settings import services as campaigns
from characters.web.access import user_of
from rules.admin.lists import NamesAdmin
from rules.admin.merging import MergingAdmin
from rules.admin.scope import site
from rules.engine.names import alphabetical

site.campaigns = CampaignRulebooks()


class CampaignForm(forms.ModelForm):
    deleted = forms.BooleanField(
        required=False,
        help_text="Hidden from its members. Nothing is erased: untick to restore it.",
    )
    new_gm = forms.ModelChoiceField(
        User.objects.none(),
        label="Make a member a GM",
        required=False,
        help_text="For a table whose GM has gone. A GM sees every secret of the campaign.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["deleted"] = self.instance.deleted_at is not None
        new_gm: Any = self.fields["new_gm"]
        new_gm.queryset = User.objects.filter(
            memberships__campaign=self.instance, memberships__is_gm=False
        )
        players = sorted(new_gm.queryset, key=lambda user: alphabetical(user.username))
        new_gm.widget.choices = [("", "—"), *((user.pk, user.username) for user in players)]


@admin.register(Campaign)
class CampaignAdmin(MergingAdmin, NamesAdmin):
    form = CampaignForm
    fields = ["name", "rules", "created_at", "people", "new_gm", "archived", "deleted"]
    readonly_fields = ["rules", "created_at", "people"]
    list_display = ["name", "rulebook", "size", "solo", "archived", "deleted_at"]
    list_filter = ["solo", "archived", ("deleted_at", admin.EmptyFieldListFilter)]
    search_fields = ["name", "memberships__user__username"]
    ordering = ["-created_at"]
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> Any:
        rows = super().get_queryset(request).select_related("rulebook")
        return rows.annotate(size=Count("memberships", distinct=True))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would let any of the model's own fields be filtered on, the invite code included.
        return lookup in ("solo__exact", "archived__exact", "deleted_at__isempty")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description="members", ordering="size")
    def size(self, campaign: Any) -> int:
        return int(campaign.size)

    @admin.display
    def rules(self, campaign: Campaign) -> str:
        return campaign.rulebook.name

    @admin.display
    def people(self, campaign: Campaign) -> str:
        memberships = campaign.memberships.select_related("user").order_by("-is_gm", "pk")
        return format_html_join(
            ", ", "{} ({})", ((membership.user, membership) for membership in memberships)
        )

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        """Through the services, which take the campaign's lock and tell its open pages."""
        data, changed = form.cleaned_data, form.changed_data
        actor = user_of(request)
        campaigns.configure(
            actor, obj, **{key: data[key] for key in ("name", "archived") if key in changed}
        )
        if "deleted" in changed:
            (campaigns.delete if data["deleted"] else campaigns.restore)(actor, obj)
        for membership in obj.memberships.filter(user=data["new_gm"]):
            members.set_gm(actor, membership, is_gm=True)
