"""The forms of the webhook's page, and the choice of a day to recap."""

from dataclasses import dataclass
from typing import Any

from django import forms

from campaigns.access import CampaignSeat, GmAction
from campaigns.forum import services
from campaigns.forum.address import webhook_at
from campaigns.models.campaign import LAST_DAY
from characters.web.fields import Either, WholeNumber


@dataclass(frozen=True)
class SiteSeat(CampaignSeat):
    site: str
    """Where other people reach this site."""


class WebhookAction(GmAction):
    seat: SiteSeat


class SetAddress(WebhookAction):
    do = "address"
    button = "Save the address"
    address = forms.CharField(
        label="Webhook URL",
        max_length=300,
        # A password's widget never shows again what was typed, even beside an error.
        widget=forms.PasswordInput({"type": "url", "autocomplete": "off"}),
        help_text="Anyone who has it can post to the channel, so it is never shown again.",
    )
    keep_posts = forms.BooleanField(
        label="Send the unsent posts there too",
        help_text="Otherwise they are dropped.",
        required=False,
    )

    def prepare(self) -> None:
        if not self.seat.campaign.deliveries.exists():
            del self.fields["keep_posts"]

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if webhook_at(address) is None:
            raise forms.ValidationError(
                "That is not a Discord webhook’s address. "
                "One starts with https://discord.com/api/webhooks/"
            )
        return address

    def perform(self, data: dict[str, Any]) -> str:
        seat, keep = self.seat, data.get("keep_posts", False)
        services.set_address(
            self.seat.user, seat.campaign, data["address"], seat.site, keep_posts=keep
        )
        return "Saved. Send a test to check it."


class RemoveAddress(WebhookAction):
    do = "remove"

    def perform(self, data: dict[str, Any]) -> str:
        services.set_address(self.seat.user, self.seat.campaign, "", "")
        return "Removed. Nothing more is posted."


class SetPosts(WebhookAction):
    do = "posts"

    wanted = Either("No", "Yes")

    def perform(self, data: dict[str, Any]) -> str:
        services.set_posts(self.seat.user, self.seat.campaign, wanted=data["wanted"])
        if data["wanted"]:
            return "Open posts go to Discord from now on."
        return "No more of the timeline’s posts go to Discord."


class SendTest(WebhookAction):
    do = "test"

    def perform(self, data: dict[str, Any]) -> str:
        services.queue_test(self.seat.user, self.seat.campaign, self.seat.site)
        return "A test message is on its way."


class Retry(WebhookAction):
    do = "retry"

    def perform(self, data: dict[str, Any]) -> str:
        services.retry(self.seat.user, self.seat.campaign)
        return "Trying again."


class Discard(WebhookAction):
    do = "discard"
    newest = forms.IntegerField()

    def perform(self, data: dict[str, Any]) -> str:
        services.discard(self.seat.user, self.seat.campaign, data["newest"])
        return "Dropped. The rolls themselves are untouched."


class Day(forms.Form):
    day = WholeNumber(1, LAST_DAY, label="Game day")
