"""The forms of the members' page."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns.access import CampaignSeat, GmAction
from campaigns.members import services
from campaigns.settings import services as campaigns
from characters.ledger.warnings import ask_first
from characters.web.actions import Action
from characters.web.fields import Words
from characters.web.ids import stamp_of
from rules.engine.errors import Refused
from rules.engine.wording import listed

NOBODY = "(npc)"
"""In place of a username, which cannot have brackets."""


class Invite(GmAction):
    do = "invite"
    how = forms.ChoiceField(choices=[("renew", ""), ("revoke", "")])

    def perform(self, data: dict[str, Any]) -> str:
        if data["how"] == "renew":
            campaigns.renew_invite(self.seat.user, self.seat.campaign)
            return "Here is a new link. No earlier one works."
        campaigns.revoke_invite(self.seat.user, self.seat.campaign)
        return "The link no longer works. Those who have joined stay."


class Member(GmAction):
    do = "member"
    name = forms.CharField(max_length=150)
    how = forms.ChoiceField(choices=[(how, "") for how in ("promote", "demote", "remove")])

    def perform(self, data: dict[str, Any]) -> str:
        seat, name = self.seat, data["name"]
        membership = seat.campaign.memberships.filter(user__username=name).first()
        if membership is None:
            raise Refused(f"{name} is no longer in this campaign.")
        if data["how"] != "remove":
            services.set_gm(seat.user, membership, is_gm=data["how"] == "promote")
            return f"{name} is now a {'GM' if data['how'] == 'promote' else 'player'}."
        if membership.user_id == seat.user.pk:
            raise Refused("Use “Leave the campaign” to go yourself.")
        theirs = (c for c in seat.readable if c.owner_id == membership.user_id and not c.npc)
        if names := [seat.campaign.label(each) for each in theirs]:
            goes = f"{listed(names)} will leave the campaign with {name}. That cannot be undone."
            ask_first(self.accepted, goes)
        services.remove(seat.user, membership)
        works = seat.campaign.invite_code and not seat.campaign.archived
        again = " The invite link would let them back in." if works else ""
        return f"{name} has been removed, and keeps their characters as solo ones.{again}"


class Assign(GmAction):
    do = "assign"
    button = "Hand it over"
    character = forms.ChoiceField()
    to = forms.ChoiceField()

    def prepare(self) -> None:
        campaign, blank = self.seat.campaign, ("", "Choose…")
        memberships = campaign.memberships.select_related("user").order_by("is_gm", "pk")
        self.users = {membership.user.username: membership.user for membership in memberships}
        self.sheets: dict[str, Any] = {str(each.pk): each for each in self.seat.readable}
        groups: dict[str, list[tuple[str, str]]] = {}
        for pk, sheet in sorted(self.sheets.items(), key=lambda pair: pair[1].npc):
            group = "NPCs, which only GMs see" if sheet.npc else f"Played by {sheet.player}"
            groups.setdefault(group, []).append((pk, campaign.label(sheet)))
        self.offer("character", [blank, *groups.items()])
        people = [(name, name) for name in self.users]
        self.offer("to", [blank, *people, (NOBODY, "Nobody: make it an NPC")])
        # In the form's id, so that the page starts it blank once a sheet has changed hands.
        self.stamp = stamp_of(groups)

    def perform(self, data: dict[str, Any]) -> str:
        character, player = self.sheets[data["character"]], self.users.get(data["to"])
        services.assign(self.seat.user, character, player, self.accepted)
        if player is None:
            return f"{character.name} is now an NPC."
        return f"{player.username} now plays {character.name}."


class SetDiscordId(Action[CampaignSeat]):
    do = "discord_id"

    discord_id = Words(
        label="Your Discord ID",
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "numeric"}),
        help_text=(
            "In Discord’s settings, open Advanced and turn on Developer Mode. Then open your own "
            "profile and choose Copy User ID. Leave this empty not to be mentioned."
        ),
    )

    def prepare(self) -> None:
        self.membership = self.seat.campaign.memberships.get(user_id=self.seat.user.pk)
        self.initial["discord_id"] = self.membership.discord_id

    def perform(self, data: dict[str, Any]) -> str:
        services.set_discord_id(self.seat.user, self.membership, data["discord_id"])
        if data["discord_id"]:
            return "Saved. Discord mentions you when something open waits for you."
        return "Discord does not mention you."


class Leave(Action[CampaignSeat]):
    do = "leave"

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        services.remove(
            self.seat.user, self.seat.campaign.memberships.get(user_id=self.seat.user.pk)
        )
        return redirect("home")
