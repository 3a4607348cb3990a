"""The table's forms: the day, the dice box and the party's numbers."""

from typing import Any, ClassVar
from uuid import UUID

from django import forms

from campaigns.access import CampaignSeat, GmAction
from campaigns.secrecy import offer_secrecy
from campaigns.table import dice_box
from campaigns.table.days import advance_day, pass_minutes, undo_days
from characters.models import Secrecy
from characters.sheet import edits as editing
from characters.sheet.status_fields import status_fields, status_given
from characters.web.actions import Action
from characters.web.fields import WholeNumber, Words, reason_field
from rules.engine.errors import Refused
from rules.engine.formulas import LONGEST_FORMULA
from rules.engine.sheet import HIGHEST_AMOUNT
from rules.engine.wording import listed


def new_day(day: int, followed: list[str]) -> str:
    return " ".join([f"It is day {day}.", *followed])


class AdvanceDay(GmAction):
    do = "day"
    days = WholeNumber(1, 9999)
    today = forms.IntegerField()

    def perform(self, data: dict[str, Any]) -> str:
        followed = advance_day(self.seat.user, self.seat.campaign, data["days"], data["today"])
        return new_day(data["today"] + data["days"], followed)


class PassMinutes(GmAction):
    do = "minutes"

    def perform(self, data: dict[str, Any]) -> str:
        done = pass_minutes(self.seat.user, self.seat.campaign)
        return " ".join(done) or "No timer is running outside a fight."


class UndoDays(GmAction):
    do = "undo_days"
    today = forms.IntegerField()

    def perform(self, data: dict[str, Any]) -> str:
        day, projects = undo_days(self.seat.user, self.seat.campaign, data["today"], self.accepted)
        unfinished = f" Under way again: {listed(projects)}." if projects else ""
        return f"It is day {day} again.{unfinished}"


class DiceBox(Action[CampaignSeat]):
    do = "dice"
    button = "Roll the dice"
    common = ("d6", "d8", "d10", "d12", "d100")
    formula = Words(LONGEST_FORMULA, label="Dice", help_text="Such as 2d6+3 or 2 x STR + d10.")
    character = forms.TypedChoiceField(label="As", coerce=UUID, required=False, empty_value=None)
    reason = reason_field()
    secrecy = forms.ChoiceField(label="Who sees it", initial=Secrecy.OPEN)

    def prepare(self) -> None:
        gm_modes = (Secrecy.OPEN, Secrecy.UNSEEN)
        modes = gm_modes if self.seat.is_gm else (Secrecy.OPEN, Secrecy.PRIVATE, Secrecy.BLIND)
        offer_secrecy(self, modes)
        campaign, user = self.seat.campaign, self.seat.user
        played = (
            campaign.characters.present().defer("data").order_by("npc", "benched", "created_at")
        )
        self.played = list(played if self.seat.is_gm else played.filter(owner=user.pk, npc=False))
        names = [(str(each.pk), campaign.label(each)) for each in self.played]
        self.offer("character", [("", user.get_username()), *names])

    def start_as(self, pk: str) -> None:
        """That character if it is on offer, or else the member's own."""
        asked = [each for each in self.played if str(each.pk) == pk]
        own = [each for each in self.played if each.owner_id == self.seat.user.pk and not each.npc]
        for character in [*asked, *own][:1]:
            self.initial["character"] = str(character.pk)
            if character.npc and not self.seat.campaign.solo:
                self.initial["secrecy"] = Secrecy.UNSEEN

    def outlook(self) -> str:
        """The range and average of what has been typed, or what is wrong with it."""
        self.is_valid()
        data, seat = self.cleaned_data, self.seat
        if not data.keys() >= {"formula", "character"}:
            return ""
        try:
            return str(
                dice_box.spread(seat.user, seat.campaign, data["formula"], data["character"])
            )
        except Refused as refusal:
            return str(refusal)

    def perform(self, data: dict[str, Any]) -> str:
        dice_box.roll_dice(
            self.seat.user,
            self.seat.campaign,
            data["formula"],
            character=data["character"],
            reason=data["reason"],
            secrecy=data["secrecy"],
        )
        return ""


class PartyAction(GmAction):
    who = forms.TypedMultipleChoiceField(
        coerce=UUID,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one character."},
    )

    with_npcs: ClassVar[bool] = True

    def prepare(self) -> None:
        found = (c for c in self.seat.readable if not c.benched and (self.with_npcs or not c.npc))
        self.party = sorted(found, key=lambda character: character.npc)
        self.offer("who", [(str(c.pk), self.seat.campaign.label(c)) for c in self.party])


class ChangeParty(PartyAction):
    do = "party"
    title, subtitle = "Change the party", "HP, MP, gil or statuses, for several at once"
    fields_template = "campaigns/table/party.html"
    SHIFTS = {how: (how[1:], int(f"{how[0]}1")) for how in ("+hp", "-hp", "+mp", "-mp", "-gil")}
    amount = WholeNumber(1, HIGHEST_AMOUNT, required=False)
    reason = reason_field()
    how = forms.ChoiceField(choices=[(h, h) for h in (*SHIFTS, "add", "cure")])

    def prepare(self) -> None:
        super().prepare()
        self.fields |= status_fields(self.seat.campaign.book, "status", required=False)

    def perform(self, data: dict[str, Any]) -> str:
        gm, campaign, how, reason = self.seat.user, self.seat.campaign, data["how"], data["reason"]
        if how in self.SHIFTS and not data["amount"]:
            raise Refused("Type an amount.", "amount")
        if how in ("add", "cure") and not data["status"]:
            raise Refused("Name the status.", "status")
        edits = dict.fromkeys(data["who"], self._edit(how, data))
        done = editing.edit_many(gm, campaign, edits, reason or "Changed by the GM")
        lines = {entry.character_id: ", ".join(entry.lines) for entry in done}
        chosen = (character for character in self.party if character.pk in data["who"])
        return "; ".join(f"{c.public_name}: {lines.get(c.pk, 'no change')}" for c in chosen)

    def _edit(self, how: str, data: dict[str, Any]) -> editing.Edit:
        if how in self.SHIFTS:
            field, sign = self.SHIFTS[how]
            return editing.shift(field, sign * data["amount"])
        book = self.seat.campaign.book
        given = status_given(book, data["status"], data)
        if how == "add":
            return editing.give_status(book, given)
        return editing.end_status(book, given.name)
